package io.lakesync.cli;

import io.lakesync.cli.pinot.SchemaUpdateClient;
import io.lakesync.cli.text.TerminalTextFormatter;
import io.lakesync.core.wire.status.SchemaUpdateReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync update-schema}. */
@Command(
    name = "update-schema",
    description = {
      "Add the source's other columns to a mirror, and widen its number types.",
      "Columns in lakesync.excludeColumns stay out. A run then rebuilds the mirror."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class UpdateSchemaCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "A Pinot table's name, or DATABASE.NAME.")
  String table;

  @Parameters(
      index = "1..*",
      arity = "0..*",
      paramLabel = "COLUMN",
      description = "Add or widen only these.")
  List<String> columns = List.of();

  @Mixin ControllerOptions options;

  @Override
  public Integer call() {
    String name = table.strip();
    SchemaUpdateReport report = new SchemaUpdateClient(options.controller(), name).update(columns);
    PrintWriter out = spec.commandLine().getOut();
    report
        .changes()
        .forEach(change -> out.println(TerminalTextFormatter.withoutControlCharacters(change)));
    out.println(name + ": " + outcome(report));
    return ExitCode.OK;
  }

  private static String outcome(SchemaUpdateReport report) {
    if (report.changes().isEmpty()) {
      return "there is nothing to add or widen.";
    }
    return report.paused()
        ? "the mirror is paused. After lakesync resume, a run rebuilds every segment."
        : "a run now rebuilds every segment, in one swap. lakesync sync waits for it.";
  }
}
