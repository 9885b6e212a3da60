package io.lakesync.cli.init;

import static io.lakesync.cli.text.TerminalTextFormatter.withoutControlCharacters;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.lakesync.cli.columns.ColumnFlags;
import io.lakesync.cli.columns.FlagColumnNameMatcher;
import io.lakesync.cli.columns.SelectedColumns;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.InitFlags;
import io.lakesync.cli.mirror.ListedSourceTable;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.text.TerminalTextFormatter;
import io.lakesync.core.Refusal;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Makes a mirror of each listed table that has none yet, for {@code lakesync init --all}. It prints
 * a line for each table as it goes, and one table's failure does not stop the others.
 */
public final class BulkMirrorCreator {
  private enum Outcome {
    CREATED,
    EXISTING,
    SKIPPED,
    FAILED;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final MirrorDestination destination;
  private final String prefix;
  private final InitFlags flags;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
  private final List<String> created = new ArrayList<>();

  /** The prefix goes before each Pinot table's name. */
  public BulkMirrorCreator(
      MirrorDestination destination,
      String prefix,
      InitFlags flags,
      PrintWriter out,
      PrintWriter err) {
    this.destination = destination;
    this.prefix = prefix;
    this.flags = flags;
    this.out = out;
    this.err = err;
  }

  public void mirrorEach(List<ListedSourceTable> tables) {
    refuseNamesThatNoTableHas(tables);
    PinotTableName anyNewTable = new PinotTableName(prefix + "table");
    ExistingMirrorIndex existing =
        new ExistingMirrorIndex(destination.tableConfigsBeside(anyNewTable));
    Map<Optional<String>, List<ListedSourceTable>> rivals =
        tables.stream()
            .filter(table -> !table.skipped() && existing.mirrorOf(table.location()).isEmpty())
            .collect(groupingBy(this::nameInAnyCase));
    for (ListedSourceTable table : tables) {
      if (table.skipped()) {
        report(Outcome.SKIPPED, table, table.kind());
        continue;
      }
      existing
          .mirrorOf(table.location())
          .ifPresentOrElse(
              name -> report(Outcome.EXISTING, table, "already mirrored as " + name),
              () -> mirror(table, rivals.getOrDefault(nameInAnyCase(table), List.of())));
    }
    out.println(
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey().word())
            .collect(joining(", ", "In all: ", ".")));
  }

  /** The names of the new Pinot tables. */
  public List<String> created() {
    return List.copyOf(created);
  }

  public boolean anyFailed() {
    return counts.containsKey(Outcome.FAILED);
  }

  /** Before anything is made, since a misspelled {@code --exclude} would publish its column. */
  private void refuseNamesThatNoTableHas(List<ListedSourceTable> tables) {
    if (flags.columns().equals(ColumnFlags.NONE) && flags.tuning().typedColumns().isEmpty()) {
      return;
    }
    List<FlagColumnNameMatcher> matchers = new ArrayList<>();
    for (ListedSourceTable table : tables.stream().filter(listed -> !listed.skipped()).toList()) {
      FlagColumnNameMatcher matcher = new FlagColumnNameMatcher();
      try {
        SelectedColumns columns = table.read().selectColumns(flags.columns(), matcher);
        flags
            .tuning()
            .typedColumns()
            .forEach((flag, names) -> names.forEach(name -> columns.find(flag, name)));
        matchers.add(matcher);
      } catch (RuntimeException failure) {
        // The table's own line will report it.
      }
    }
    FlagColumnNameMatcher.refuseUnmatchedByAll(matchers);
  }

  private void mirror(ListedSourceTable table, List<ListedSourceTable> withItsName) {
    try {
      PinotTableName name =
          table
              .pinotName(prefix)
              .orElseThrow(
                  () ->
                      new Refusal(
                          "A Pinot name takes only A to Z, digits, _ and -. Run init for this"
                              + " table, with a --name."));
      requireAlone(name, withItsName);
      destination.requireFree(name);
      DerivedSchemaAndConfig definition =
          new DerivedSchemaAndConfig(name, table.read(), flags, destination.cluster());
      destination.add(definition);
      created.add(name.text());
      report(Outcome.CREATED, table, "%s, as %s".formatted(table.kind(), name.text()));
      definition.tuningLines().forEach(out::println);
      for (String notice : definition.notices()) {
        err.println(withoutControlCharacters(name.text() + ": " + notice));
      }
    } catch (RuntimeException failure) {
      report(Outcome.FAILED, table, TerminalTextFormatter.failure(failure));
    }
  }

  /** No table wins a contested name, since queries could then read another table than was meant. */
  private static void requireAlone(PinotTableName name, List<ListedSourceTable> withItsName) {
    if (withItsName.size() > 1) {
      throw new Refusal(
          "%s would share the Pinot name %s. Run init for each, with a --name of its own."
              .formatted(
                  withItsName.stream().map(ListedSourceTable::name).collect(joining(" and ")),
                  name.text()));
    }
  }

  private Optional<String> nameInAnyCase(ListedSourceTable table) {
    return table.pinotName(prefix).map(name -> name.text().toLowerCase(Locale.ROOT));
  }

  private void report(Outcome outcome, ListedSourceTable table, String detail) {
    counts.merge(outcome, 1, Integer::sum);
    out.println(
        withoutControlCharacters("%-9s %s: %s".formatted(outcome.word(), table.name(), detail)));
  }
}
