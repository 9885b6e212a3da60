package io.lakesync.cli.pinot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The credentials and trusted certificates for calls to a controller. It is not a record, whose
 * {@code toString} would print the secret.
 */
public final class ControllerLoginAndTls {
  public static final ControllerLoginAndTls ANONYMOUS = new ControllerLoginAndTls(null, null);

  private final @Nullable String authorization;
  private final @Nullable SSLSocketFactory sockets;

  private ControllerLoginAndTls(
      @Nullable String authorization, @Nullable SSLSocketFactory sockets) {
    this.authorization = authorization;
    this.sockets = sockets;
  }

  public ControllerLoginAndTls as(String user, String password) {
    byte[] pair = (user + ":" + password).getBytes(UTF_8);
    return withToken("Basic " + Base64.getEncoder().encodeToString(pair));
  }

  /** Takes the whole value of the {@code Authorization} header. */
  public ControllerLoginAndTls withToken(String token) {
    if (!token.matches("\\p{Graph}+ \\p{Print}+")) {
      throw new Refusal("The token must be one line that starts with its scheme, such as Bearer.");
    }
    return new ControllerLoginAndTls(token, sockets);
  }

  /** Trusts the certificates in a PKCS12 or JKS file, and no others. */
  public ControllerLoginAndTls trusting(Path file, String password) {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(KeyStore.getInstance(file.toFile(), password.toCharArray()));
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return new ControllerLoginAndTls(authorization, context.getSocketFactory());
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new Refusal(
          ("Cannot open the trust store %s. Give a PKCS12 or JKS file, and its password in"
                  + " --trust-store-password-file or LAKESYNC_TRUST_STORE_PASSWORD. From a PEM"
                  + " certificate, keytool -importcert -file CERT -keystore STORE makes one.")
              .formatted(file),
          e);
    }
  }

  boolean hasCredentials() {
    return authorization != null;
  }

  boolean hasTrustStore() {
    return sockets != null;
  }

  void applyTo(HttpURLConnection request) {
    if (authorization != null) {
      request.setRequestProperty("Authorization", authorization);
    }
    if (sockets != null && request instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(sockets);
    }
  }

  /** What to do when the controller denies access. */
  String remedy() {
    return authorization == null
        ? "Log in with --user and --password-file, or with --token-file."
        : "Check the credentials, and that they have rights to this table.";
  }
}
