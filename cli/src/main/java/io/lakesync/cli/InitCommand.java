package io.lakesync.cli;

import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.pinot.ClusterSettingWarnings;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PinotTableCreator;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync init}. */
@Command(
    name = "init",
    description = "Derive a Pinot schema and table config that mirror a lake table.",
    sortOptions = false,
    customSynopsis = "lakesync init URI --name=TABLE (--controller=URL | --out=DIR) [OPTION]...")
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class InitCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "URI",
      description =
          "The table's root: a local path or a store's URI. With --set catalog.*, its name in that"
              + " catalog.")
  String uri;

  @Option(
      names = "--name",
      required = true,
      paramLabel = "TABLE",
      description = "The Pinot table's name, or DATABASE.NAME.")
  String name;

  @Option(
      names = "--controller",
      paramLabel = "URL",
      description = "Create them in Pinot, such as at localhost:9000.")
  @Nullable String controller;

  @Option(names = "--out", paramLabel = "DIR", description = "Write them to this folder instead.")
  @Nullable Path folder;

  @Option(
      names = "--time-column",
      paramLabel = "COLUMN",
      description = "A date or timestamp column to be Pinot's time column. None by default.")
  @Nullable String timeColumn;

  @Mixin SourceOptions source;

  @Mixin LoginOptions login;

  @Override
  public void run() {
    if ((controller == null) == (folder == null)) {
      throw new ParameterException(spec.commandLine(), "Give either --controller or --out");
    }
    PinotTableName table = new PinotTableName(name);
    if (controller != null) {
      create(table, ControllerClient.at(controller).with(login.login()));
    } else {
      write(table, Objects.requireNonNull(folder));
    }
  }

  private void create(PinotTableName table, ControllerClient pinot) {
    PinotTableCreator tables = new PinotTableCreator(pinot);
    tables.requireFree(table.text());
    DerivedSchemaAndConfig definition = define(table);
    tables.create(table.text(), definition.schema(), definition.tableConfig());
    ClusterSettingWarnings checks = new ClusterSettingWarnings(pinot);
    checks.whyNoSchedule(table.text()).ifPresent(spec.commandLine().getErr()::println);
    checks.nullHandlingNotice(table.text()).ifPresent(spec.commandLine().getErr()::println);
    PrintWriter out = spec.commandLine().getOut();
    out.println("Created " + definition.summary() + ".");
    out.println("To sync it now: lakesync sync " + table.text() + " --controller " + pinot);
  }

  private void write(PinotTableName table, Path to) {
    DerivedSchemaAndConfig definition = define(table);
    PrintWriter out = spec.commandLine().getOut();
    definition.writeTo(to).forEach(file -> out.println("Wrote " + file));
    out.println("These files define " + definition.summary() + ".");
  }

  private DerivedSchemaAndConfig define(PinotTableName table) {
    DerivedSchemaAndConfig definition =
        new DerivedSchemaAndConfig(
            table, source.read(source.entry(uri)), Optional.ofNullable(timeColumn));
    definition.notices().forEach(spec.commandLine().getErr()::println);
    return definition;
  }
}
