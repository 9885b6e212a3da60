package io.lakesync.cli;

import io.lakesync.cli.mirror.CommandLineSettings;
import io.lakesync.cli.mirror.DetectedSourceTable;
import io.lakesync.cli.mirror.ListedSourceTable;
import io.lakesync.cli.mirror.SourceTableLister;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a source table. */
final class SourceOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "delta, hudi or iceberg. Needed only where a folder holds several, or to list one"
              + " format.")
  @Nullable String format;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = {
        "A task setting. May be repeated. The source's own may go without their prefix:",
        "s3.region, s3.endpoint, s3.role.arn,",
        "s3.accessKeyFile, s3.secretKeyFile,",
        "gcs.keyFile, adls.accountKeyFile,",
        "catalog.type, catalog.uri, and Iceberg's ref."
      })
  List<String> settings = new ArrayList<>();

  boolean given() {
    return format != null || !settings.isEmpty();
  }

  CommandLineSettings entry(String uri) {
    return CommandLineSettings.of(uri, settings);
  }

  DetectedSourceTable read(CommandLineSettings entry) {
    return DetectedSourceTable.read(entry, Optional.ofNullable(format));
  }

  List<ListedSourceTable> list(String folderOrNamespace) {
    return new SourceTableLister(entry(folderOrNamespace), Optional.ofNullable(format)).list();
  }
}
