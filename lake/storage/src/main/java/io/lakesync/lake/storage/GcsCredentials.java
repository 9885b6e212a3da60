package io.lakesync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.storage.StorageScopes;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** A catalog's token, or the table's service account, or else the machine's own identity. */
final class GcsCredentials {
  private GcsCredentials() {}

  /** The message is the reason, in words for the user. It has no cause, which could quote a key. */
  static final class Unusable extends IOException {
    private static final long serialVersionUID = 1L;

    Unusable(String reason) {
      super(reason);
    }
  }

  static GoogleCredentials of(Configuration settings) throws Unusable {
    String token = settings.getRaw("fs.gs.access.token");
    if (token != null) {
      return GoogleCredentials.create(new AccessToken(token, null));
    }
    String key = settings.getRaw("fs.gs.service.account.key");
    return (key == null ? ofMachine() : ofKey(key))
        .createScoped(StorageScopes.DEVSTORAGE_READ_ONLY);
  }

  /** Other kinds of credential file can name programs to run, so a table config gives none. */
  private static GoogleCredentials ofKey(String json) throws Unusable {
    try {
      return ServiceAccountCredentials.fromStream(new ByteArrayInputStream(json.getBytes(UTF_8)));
    } catch (IOException | RuntimeException e) {
      throw new Unusable(
          "the GCS key is damaged. Give a service account's JSON key file as Google issued it.");
    }
  }

  private static GoogleCredentials ofMachine() throws Unusable {
    try {
      return GoogleCredentials.getApplicationDefault();
    } catch (IOException e) {
      throw new Unusable(
          "no Google credentials were found. Give this machine a service account, or set the"
              + " table's gcs.keyFile.");
    }
  }
}
