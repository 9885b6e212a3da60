package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerLoginAndTls;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options for a secured controller. None takes a secret as its value, since {@code ps} would
 * show it.
 */
final class LoginAndTlsOptions {
  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Log in to the controller as this user. Or set LAKESYNC_USER.")
  @Nullable String user;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Holds the user's password. Or set LAKESYNC_PASSWORD.")
  @Nullable Path passwordFile;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description =
          "Holds an Authorization header's value, to send instead. Or set LAKESYNC_TOKEN.")
  @Nullable Path tokenFile;

  @Option(
      names = "--trust-store",
      paramLabel = "FILE",
      description = "The certificates to trust, as PKCS12 or JKS. Or set LAKESYNC_TRUST_STORE.")
  @Nullable Path trustStore;

  @Option(
      names = "--trust-store-password-file",
      paramLabel = "FILE",
      description = "Holds its password. Or set LAKESYNC_TRUST_STORE_PASSWORD.")
  @Nullable Path trustStorePasswordFile;

  ControllerLoginAndTls login() {
    ControllerLoginAndTls login = identity();
    return Optional.ofNullable(trustStore)
        .or(() -> variable("LAKESYNC_TRUST_STORE").map(Path::of))
        .map(
            store ->
                login.trusting(
                    store,
                    read("--trust-store-password-file", trustStorePasswordFile)
                        .or(() -> variable("LAKESYNC_TRUST_STORE_PASSWORD"))
                        .orElse("")))
        .orElse(login);
  }

  /** Options win over the environment. */
  private ControllerLoginAndTls identity() {
    boolean basic = user != null || passwordFile != null;
    if (basic && tokenFile != null) {
      throw new Refusal("Give either --token-file, or --user and --password-file.");
    }
    Optional<String> token =
        read("--token-file", tokenFile).or(() -> variable("LAKESYNC_TOKEN").filter(t -> !basic));
    if (token.isPresent()) {
      return ControllerLoginAndTls.ANONYMOUS.withToken(token.get().strip());
    }
    Optional<String> name = Optional.ofNullable(user).or(() -> variable("LAKESYNC_USER"));
    Optional<String> password =
        read("--password-file", passwordFile).or(() -> variable("LAKESYNC_PASSWORD"));
    if (name.isPresent() != password.isPresent()) {
      throw new Refusal(
          "To log in, give both a user (--user or LAKESYNC_USER) and a password (--password-file or"
              + " LAKESYNC_PASSWORD).");
    }
    return name.map(who -> ControllerLoginAndTls.ANONYMOUS.as(who, password.orElseThrow()))
        .orElse(ControllerLoginAndTls.ANONYMOUS);
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }

  /** No message quotes the path: it may be the secret itself, given by mistake. */
  private static Optional<String> read(String option, @Nullable Path file) {
    try {
      return file == null
          ? Optional.empty()
          : Optional.of(Files.readString(file).replaceAll("[\r\n]+\\z", ""));
    } catch (IOException e) {
      throw new Refusal(
          "Cannot read the file that %s names (%s). Give the path of a UTF-8 text file."
              .formatted(option, e.getClass().getSimpleName()));
    }
  }
}
