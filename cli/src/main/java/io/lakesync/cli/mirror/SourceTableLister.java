package io.lakesync.cli.mirror;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.storage.TableStorage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Lists the tables of a catalog's namespace, or those directly in a folder.
 *
 * @param parent the settings, with the namespace or the folder in place of a table
 * @param format the only format that is wanted, if one is
 */
public record SourceTableLister(CommandLineSettings parent, Optional<String> format) {
  /** Each folder takes several requests, and far more than this are probably partitions. */
  private static final int MAX_FOLDERS = 1000;

  /** The entries in order of name, of which at least one is not skipped. */
  public List<ListedSourceTable> list() {
    if (!parent.namesCatalog()) {
      return list(new SourceFormatDetector(parent, format));
    }
    try {
      return list(new SourceFormatDetector(parent.child("*"), format));
    } catch (Refusal e) {
      throw new Refusal(
          "%s If %s is a table and not a namespace, give --name."
              .formatted(e.getMessage(), parent.uri()),
          e);
    }
  }

  private List<ListedSourceTable> list(SourceFormatDetector detector) {
    try {
      List<ListedSourceTable> tables =
          parent.namesCatalog() ? inNamespace(detector) : inFolder(detector);
      if (tables.stream().allMatch(ListedSourceTable::skipped)) {
        throw new Refusal(
            "There is no %s table at %s or directly in it. Check the %s."
                .formatted(
                    SourceFormatDetector.names(detector.candidates(), " or "),
                    parent.namesCatalog() ? parent.uri() : detector.location(),
                    parent.namesCatalog() ? "namespace" : "folder"));
      }
      return tables;
    } catch (LakeException e) {
      throw DetectedSourceTable.withoutSecrets(e, detector.location());
    }
  }

  private List<ListedSourceTable> inNamespace(SourceFormatDetector detector) {
    Location anyTable = detector.location();
    return FormatAndCatalogServiceLoader.browser(anyTable).tablesBeside(anyTable).stream()
        .sorted(Comparator.comparing(ListedTable::name))
        .map(table -> listed(table, detector.candidates()))
        .toList();
  }

  private ListedSourceTable listed(ListedTable table, List<TaskType> wanted) {
    String name = table.name().substring(parent.uri().length() + 1);
    if (name.contains(".")) {
      return new ListedSourceTable(name, "has a dot in its name", true, parent.child(name));
    }
    boolean skipped = TaskType.ofFormat(table.kind()).filter(wanted::contains).isEmpty();
    return new ListedSourceTable(name, table.kind(), skipped, parent.child(name));
  }

  private List<ListedSourceTable> inFolder(SourceFormatDetector detector) {
    Location folder = detector.location();
    if (!detector.inFolder().isEmpty()) {
      throw new Refusal(folder + " is one table. To mirror it, give --name, and not --all.");
    }
    List<String> names = TableStorage.foldersIn(folder);
    if (names.size() > MAX_FOLDERS) {
      throw new Refusal(
          "%s holds %s folders, and init looks into at most %s. Give each table's own folder, with --name."
              .formatted(folder, names.size(), MAX_FOLDERS));
    }
    return names.stream().map(this::probed).toList();
  }

  private ListedSourceTable probed(String name) {
    CommandLineSettings entry = parent.child(name);
    SourceFormatDetector detector = new SourceFormatDetector(entry, format);
    try {
      List<TaskType> found = detector.inFolder();
      String kind =
          found.isEmpty()
              ? "no " + SourceFormatDetector.names(detector.candidates(), " or ") + " table"
              : SourceFormatDetector.names(found, " and ");
      return new ListedSourceTable(name, kind, found.isEmpty(), entry);
    } catch (LakeException e) {
      return new ListedSourceTable(name, "unreadable", false, entry);
    }
  }
}
