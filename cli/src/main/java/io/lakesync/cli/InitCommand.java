package io.lakesync.cli;

import io.lakesync.cli.init.BulkMirrorCreator;
import io.lakesync.cli.init.FolderDestination;
import io.lakesync.cli.init.MirrorDestination;
import io.lakesync.cli.init.PinotDestination;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.InitFlags;
import io.lakesync.cli.mirror.ListedSourceTable;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.pinot.ClusterSettingWarnings;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.text.TerminalTextFormatter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync init}. */
@Command(
    name = "init",
    description = {
      "Derive a tuned Pinot schema and table config that mirror a lake table.",
      "Given a folder of tables or a catalog's namespace, list the tables, or mirror them all."
    },
    sortOptions = false,
    customSynopsis = {
      "lakesync init URI --name=TABLE (--controller=URL | --out=DIR) [OPTION]...",
      "       lakesync init URI --all (--controller=URL | --out=DIR) [OPTION]...",
      "       lakesync init URI [OPTION]..."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class InitCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "URI",
      description =
          "A table's root, or a folder of tables: a local path or a store's URI. With --set"
              + " catalog.*, a table's name or a namespace in that catalog.")
  String uri;

  @Option(
      names = "--name",
      paramLabel = "TABLE",
      description = "The Pinot table's name, or DATABASE.NAME.")
  @Nullable String name;

  @Option(
      names = "--all",
      description = "Mirror each table of the folder or namespace that has no mirror yet.")
  boolean all;

  @Option(
      names = "--prefix",
      paramLabel = "TEXT",
      description = "With --all, what each Pinot name starts with, such as sales_ or DATABASE.")
  String prefix = "";

  @Option(
      names = "--controller",
      paramLabel = "URL",
      description = "Create them in Pinot, such as at localhost:9000.")
  @Nullable String controller;

  @Option(names = "--out", paramLabel = "DIR", description = "Write them to this folder instead.")
  @Nullable Path folder;

  @Mixin TableDesignOptions design;

  @Mixin SourceOptions source;

  @Mixin LoginAndTlsOptions login;

  @Override
  public Integer call() {
    require(name == null || (!all && prefix.isEmpty()), "--name goes without --all and --prefix");
    InitFlags flags = design.parse(name == null);
    require(
        PinotTableName.canStartWith(prefix.strip()),
        "--prefix takes letters, digits, _ and -, and a dot after a database's name");
    if (name == null && !all) {
      list();
      return ExitCode.OK;
    }
    require((controller == null) != (folder == null), "Give either --controller or --out");
    MirrorDestination destination =
        controller != null
            ? new PinotDestination(ControllerClient.at(controller).with(login.login()))
            : new FolderDestination(Objects.requireNonNull(folder));
    if (name == null) {
      return mirrorAll(flags, destination);
    }
    mirrorOne(new PinotTableName(name), flags, destination);
    return ExitCode.OK;
  }

  private void list() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("SOURCE", "FORMAT", "PINOT NAME"));
    for (ListedSourceTable table : source.list(uri)) {
      String pinotName =
          table.pinotName(prefix.strip()).map(PinotTableName::text).orElse("(needs --name)");
      rows.add(List.of(table.entry().uri(), table.kind(), table.skipped() ? "-" : pinotName));
    }
    TerminalTextFormatter.columns(rows).forEach(out()::println);
    out().println();
    out().println("To mirror them all, add --all, and --controller URL or --out DIR.");
    out().println("To mirror one, give its source, and --name TABLE in place of --all.");
    require(controller == null && folder == null, "Nothing was created: give --all or --name");
  }

  private int mirrorAll(InitFlags flags, MirrorDestination destination) {
    BulkMirrorCreator creator =
        new BulkMirrorCreator(destination, prefix.strip(), flags, out(), err());
    creator.mirrorEach(source.list(uri));
    if (destination instanceof PinotDestination pinot && !creator.created().isEmpty()) {
      warnOfClusterSettings(pinot.controller(), creator.created().get(0));
      out().println("To see them load: lakesync status --controller " + pinot.controller());
      out().println("Status page: " + pinot.controller().statusPage());
    } else if (!creator.created().isEmpty()) {
      printHowToApply();
    }
    return creator.anyFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private void mirrorOne(PinotTableName table, InitFlags flags, MirrorDestination destination) {
    destination.requireFree(table);
    DerivedSchemaAndConfig definition =
        new DerivedSchemaAndConfig(
            table, source.read(source.entry(uri)), flags, destination.cluster());
    definition.notices().forEach(err()::println);
    if (destination instanceof PinotDestination pinot) {
      pinot.add(definition);
      warnOfClusterSettings(pinot.controller(), table.text());
      out().println("Created " + definition.summary() + ".");
      definition.tuningLines().forEach(out()::println);
      out().println("Status page: " + pinot.controller().statusPage());
      out()
          .println(
              "To sync it now: lakesync sync %s --controller %s"
                  .formatted(table.text(), pinot.controller()));
    } else {
      definition
          .writeTo(Objects.requireNonNull(folder))
          .forEach(file -> out().println("Wrote " + file));
      out().println("These files define " + definition.summary() + ".");
      definition.tuningLines().forEach(out()::println);
      printHowToApply();
    }
  }

  private void printHowToApply() {
    out()
        .println("To create what the files define: lakesync apply " + folder + " --controller URL");
  }

  private void warnOfClusterSettings(ControllerClient pinot, String table) {
    ClusterSettingWarnings checks = new ClusterSettingWarnings(pinot);
    checks.whyNoSchedule(table).ifPresent(err()::println);
    checks.nullHandlingNotice(table).ifPresent(err()::println);
  }

  private void require(boolean rightUsage, String otherwise) {
    if (!rightUsage) {
      throw new ParameterException(spec.commandLine(), otherwise);
    }
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
