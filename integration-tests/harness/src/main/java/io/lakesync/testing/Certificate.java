package io.lakesync.testing;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new self-signed certificate for 127.0.0.1, in two PKCS12 files. */
public record Certificate(Path keyStore, Path trustStore, SSLContext trust) {
  public static final String PASSWORD = "store-secret-6a1f";

  private static final Lazy<Certificate> SHARED =
      new Lazy<>(() -> Unchecked.get(Certificate::create));

  public static Certificate shared() {
    return SHARED.get();
  }

  private static Certificate create() throws Exception {
    Path folder = Checkout.folder("tls");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command =
        List.of(
            keytool,
            "-genkeypair",
            "-alias",
            "pinot",
            "-keyalg",
            "RSA",
            "-dname",
            "CN=pinot",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            "key.p12",
            "-storepass",
            PASSWORD);
    ChildProcess.start(folder, Map.of(), command).outcome();
    KeyStore keys =
        KeyStore.getInstance(folder.resolve("key.p12").toFile(), PASSWORD.toCharArray());
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry("pinot", keys.getCertificate("pinot"));
    try (OutputStream out = Files.newOutputStream(folder.resolve("trust.p12"))) {
      trusted.store(out, PASSWORD.toCharArray());
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(trusted);
    SSLContext trust = SSLContext.getInstance("TLS");
    trust.init(null, factory.getTrustManagers(), null);
    return new Certificate(folder.resolve("key.p12"), folder.resolve("trust.p12"), trust);
  }
}
