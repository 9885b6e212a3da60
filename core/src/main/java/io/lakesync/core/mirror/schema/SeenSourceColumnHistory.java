package io.lakesync.core.mirror.schema;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a mirror's runs remember of its source's columns. It is stored as JSON in ZooKeeper.
 *
 * @param tableId the table that the name history belongs to
 * @param location the hash of the location that {@code notNew} belongs to. It is empty until a run
 *     has seen the latest snapshot there, and until then no column counts as new
 * @param notNew the dotted names, in lower case, of the columns and fields that {@code
 *     lakesync.followSchema} must never add. They outlast a table that is replaced or re-created
 */
public record SeenSourceColumnHistory(
    String tableId, ColumnNameHistory names, String location, List<String> notNew) {
  public static final SeenSourceColumnHistory NOTHING =
      new SeenSourceColumnHistory("", ColumnNameHistory.EMPTY, "", List.of());

  /** Without the ids if the snapshot is of another table, as after a REPLACE TABLE in Delta. */
  public ColumnNameHistory namesFor(Snapshot snapshot) {
    return tableId.equals(snapshot.tableId()) ? names : names.withoutIds();
  }

  /** Empty if no run has seen the latest snapshot at the mirror's present location. */
  Optional<List<String>> notNewFor(MirrorSettings settings) {
    return Optional.of(notNew).filter(any -> location.equals(locationHash(settings)));
  }

  /**
   * What to remember once a run has chosen this snapshot. A pinned one may be older than the name
   * history, and so can only start one.
   */
  public SeenSourceColumnHistory afterSeeing(Snapshot snapshot, MirrorSettings settings) {
    Recipe.requireWithinLimits(snapshot.columns());
    boolean pinned = settings.pinnedSnapshot().isPresent();
    if (pinned && tableId.equals(snapshot.tableId())) {
      return this;
    }
    ColumnNameHistory history = namesFor(snapshot).after(snapshot.columns());
    return pinned || notNewFor(settings).isPresent()
        ? new SeenSourceColumnHistory(snapshot.tableId(), history, location, notNew)
        : new SeenSourceColumnHistory(snapshot.tableId(), history, locationHash(settings), notNew)
            .withNotNew(snapshot.columns(), Set.of());
  }

  /** Adds every column and field but the excepted ones, which are given by their names' steps. */
  SeenSourceColumnHistory withNotNew(List<Field> columns, Set<List<String>> except) {
    Set<String> all = new TreeSet<>(notNew);
    columns.forEach(column -> addLeaves(List.of(column.name()), column.type(), except, all));
    return new SeenSourceColumnHistory(tableId, names, location, List.copyOf(all));
  }

  private static void addLeaves(
      List<String> steps, Type type, Set<List<String>> except, Set<String> all) {
    if (except.contains(steps)) {
      return;
    }
    if (type.kind() == Type.Kind.LIST) {
      addLeaves(steps, type.child(0), except, all);
    } else if (type.kind() == Type.Kind.STRUCT && !type.children().isEmpty()) {
      for (Field child : type.children()) {
        addLeaves(
            Stream.concat(steps.stream(), Stream.of(child.name())).toList(),
            child.type(),
            except,
            all);
      }
    } else {
      all.add(String.join(".", steps).toLowerCase(Locale.ROOT));
    }
  }

  private static String locationHash(MirrorSettings settings) {
    return Hashes.of(List.of(settings.location().toString()));
  }
}
