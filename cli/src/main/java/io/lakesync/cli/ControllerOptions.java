package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which controller a command talks to, and how it logs in. */
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
class ControllerOptions {
  @Option(
      names = "--controller",
      required = true,
      paramLabel = "URL",
      description = "Pinot's controller, such as localhost:9000.")
  String address;

  @Mixin LoginAndTlsOptions login;

  final ControllerClient controller() {
    return ControllerClient.at(address).with(login.login());
  }
}
