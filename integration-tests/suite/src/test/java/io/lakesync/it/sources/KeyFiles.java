package io.lakesync.it.sources;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/** An account's keys, in files as a secret store mounts them. */
public record KeyFiles(Path accessKey, Path secretKey) {
  public static KeyFiles of(S3Server.Account account) {
    Path folder = Checkout.folder("keys");
    KeyFiles files = new KeyFiles(folder.resolve("access"), folder.resolve("secret"));
    files.write(account);
    return files;
  }

  public void write(S3Server.Account account) {
    Unchecked.run(() -> Files.writeString(accessKey, account.accessKey() + "\n"));
    Unchecked.run(() -> Files.writeString(secretKey, account.secretKey() + "\n"));
  }

  public TableDefinition addTo(TableDefinition definition) {
    return definition
        .source("s3.accessKeyFile", accessKey.toString())
        .source("s3.secretKeyFile", secretKey.toString());
  }
}
