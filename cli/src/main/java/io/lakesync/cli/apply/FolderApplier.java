package io.lakesync.cli.apply;

import static io.lakesync.cli.text.TerminalTextFormatter.failure;
import static io.lakesync.cli.text.TerminalTextFormatter.withoutControlCharacters;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.TableConfigAndSchemaClient;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorList;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes a cluster's mirrors match a folder's files. It validates all of them and prints the
 * difference before it saves any, and it drops no table.
 */
public final class FolderApplier {
  private final TableConfigAndSchemaClient pinot;
  private final PrintWriter out;
  private final PrintWriter err;

  public FolderApplier(ControllerClient controller, PrintWriter out, PrintWriter err) {
    this.pinot = new TableConfigAndSchemaClient(controller);
    this.out = out;
    this.err = err;
  }

  /** Returns whether every table was saved, or on a dry run could be. */
  public boolean apply(Path folder, boolean dryRun) {
    List<MirrorFilePair> files = MirrorFilePair.listIn(folder);
    MirrorList cluster = pinot.mirrors();
    Set<String> withoutFiles = new TreeSet<>(cluster.mirrors());
    List<TableChange> changes = planAll(files);
    for (TableChange change : changes) {
      change
          .lines(cluster.reloadKeepsEncodings())
          .forEach(line -> out.println(withoutControlCharacters(line)));
      withoutFiles.remove(change.table());
    }
    if (!withoutFiles.isEmpty()) {
      out.println(
          withoutControlCharacters(
              "These mirrors have no files here, and are left as they are: "
                  + String.join(", ", withoutFiles)));
    }
    List<TableChange> due = changes.stream().filter(change -> !change.changesNothing()).toList();
    List<TableChange> done = dryRun ? due : saveEach(due);
    long created = done.stream().filter(TableChange::isNew).count();
    out.println(
        (dryRun
                ? "Nothing was changed. In all: %s to create, %s to change, %s unchanged%s."
                : "In all: %s created, %s changed, %s unchanged%s.")
            .formatted(
                created,
                done.size() - created,
                changes.size() - due.size(),
                done.size() < due.size() ? ", " + (due.size() - done.size()) + " failed" : ""));
    return done.size() == due.size();
  }

  private List<TableChange> planAll(List<MirrorFilePair> files) {
    TableChangePlanner planner = new TableChangePlanner(pinot);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<TableChange> changes = new ArrayList<>();
    for (MirrorFilePair pair : files) {
      try {
        if (!names.add(pair.table())) {
          throw new Refusal("Other files have this name in another letter case. Rename one table.");
        }
        changes.add(planner.plan(pair));
      } catch (Refusal invalid) {
        report(pair.table(), invalid);
      }
    }
    if (changes.size() < files.size()) {
      throw new Refusal("Nothing was changed.");
    }
    return changes;
  }

  /** Returns those that were saved. One table's failure does not stop the others. */
  private List<TableChange> saveEach(List<TableChange> changes) {
    List<TableChange> saved = new ArrayList<>();
    for (TableChange change : changes) {
      try {
        change.save(pinot);
        saved.add(change);
      } catch (Refusal refused) {
        report(change.table(), refused);
      }
    }
    return saved;
  }

  private void report(String table, Refusal refusal) {
    err.println(withoutControlCharacters(table) + ": " + failure(refusal));
  }
}
