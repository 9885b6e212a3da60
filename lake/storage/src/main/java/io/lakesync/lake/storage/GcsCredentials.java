package io.lakesync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.storage.StorageScopes;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/**
 * Chooses the credentials for GCS: a catalog's token, else the table's service account key, else
 * the machine's own identity.
 */
final class GcsCredentials {
  private GcsCredentials() {}

  /**
   * Thrown when there are no usable credentials. The message tells the user why. No cause is
   * attached, since it could quote a key.
   */
  static final class UnusableCredentialsException extends IOException {
    private static final long serialVersionUID = 1L;

    UnusableCredentialsException(String reason) {
      super(reason);
    }
  }

  static GoogleCredentials of(Configuration settings) throws UnusableCredentialsException {
    String token = settings.getRaw("fs.gs.access.token");
    if (token != null) {
      return GoogleCredentials.create(new AccessToken(token, null));
    }
    String key = settings.getRaw("fs.gs.service.account.key");
    return (key == null ? ofMachine() : ofKey(key))
        .createScoped(StorageScopes.DEVSTORAGE_READ_ONLY);
  }

  /**
   * Accepts only a service account's key, because other kinds of credential file can name programs
   * to run.
   */
  private static GoogleCredentials ofKey(String json) throws UnusableCredentialsException {
    try {
      return ServiceAccountCredentials.fromStream(new ByteArrayInputStream(json.getBytes(UTF_8)));
    } catch (IOException | RuntimeException e) {
      throw new UnusableCredentialsException(
          "the GCS key is damaged. Give a service account's JSON key file as Google issued it.");
    }
  }

  private static GoogleCredentials ofMachine() throws UnusableCredentialsException {
    try {
      return GoogleCredentials.getApplicationDefault();
    } catch (IOException e) {
      throw new UnusableCredentialsException(
          "no Google credentials were found. Give this machine a service account, or set the"
              + " table's gcs.keyFile.");
    }
  }
}
