package io.lakesync.it.clusters;

import io.lakesync.testing.Lazy;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A deep store on the S3 server, where minions have an account of their own. */
public record S3DeepStore(S3Front front, String bucket) {
  public static final S3Server.Account CONTROLLER = S3Server.READER;
  public static final S3Server.Account MINION = S3Server.OTHER_READER;

  private static final Lazy<S3DeepStore> SHARED =
      new Lazy<>(() -> new S3DeepStore(S3Server.shared().front(), S3Server.shared().newBucket()));

  public static S3DeepStore shared() {
    return SHARED.get();
  }

  public String uri(String table, String file) {
    return bucket + "/pinot/" + table + "/" + file;
  }

  public Set<String> files(String table) {
    return S3Server.shared().list(uri(table, "")).stream()
        .map(file -> file.substring(uri(table, "").length()))
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toSet());
  }

  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("controller.data.dir", bucket.replace("s3a:", "s3:") + "/pinot");
    Map.of("controller", CONTROLLER, "minion", MINION, "server", CONTROLLER)
        .forEach(
            (role, account) -> {
              String factory = "pinot." + role + ".storage.factory.";
              settings.put(factory + "class.s3", "org.apache.pinot.plugin.filesystem.S3PinotFS");
              settings.put(factory + "s3.endpoint", front.endpoint());
              settings.put(factory + "s3.region", S3Server.REGION);
              settings.put(factory + "s3.accessKey", account.accessKey());
              settings.put(factory + "s3.secretKey", account.secretKey());
            });
    return settings;
  }
}
