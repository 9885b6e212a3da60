package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that say which mirrors a command is for: their names, or {@code --all}. */
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class MirrorNameArguments {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Parameters(
      arity = "0..*",
      paramLabel = "TABLE",
      description = "A Pinot table's name, or DATABASE.NAME.")
  List<String> tables = List.of();

  @Option(names = "--all", description = "Every mirror in the cluster, in place of the names.")
  boolean all;

  List<String> names(ControllerClient controller) {
    if (all != tables.isEmpty()) {
      throw new ParameterException(command.commandLine(), "Give either the tables' names or --all");
    }
    return all ? controller.mirrors() : tables.stream().map(String::strip).distinct().toList();
  }

  /** Whether just one name was given, so that JSON output is one object and not a list. */
  boolean isOneName() {
    return tables.size() == 1;
  }
}
