package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that only talks to a controller. */
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class ControllerAndOutputOptions {
  @Option(
      names = "--controller",
      required = true,
      paramLabel = "URL",
      description = "Pinot's controller, such as localhost:9000.")
  String address;

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Mixin LoginAndTlsOptions login;

  ControllerClient controller() {
    return ControllerClient.at(address).with(login.login());
  }
}
