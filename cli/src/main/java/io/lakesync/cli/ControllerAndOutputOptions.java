package io.lakesync.cli;

import picocli.CommandLine.Option;

/** The options of a command that talks to a controller, and can print its result as JSON. */
final class ControllerAndOutputOptions extends ControllerOptions {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;
}
