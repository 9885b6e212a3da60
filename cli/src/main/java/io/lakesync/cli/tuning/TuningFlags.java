package io.lakesync.cli.tuning;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The flags of {@code lakesync init} that tune a mirror, with columns as the names that were typed.
 *
 * @param without the proposals that are turned off
 */
public record TuningFlags(
    Optional<String> sortBy,
    Optional<Partitioning> partitionBy,
    List<Index> indexes,
    Optional<String> timeColumn,
    boolean timePruner,
    boolean dimension,
    List<String> primaryKey,
    Optional<Integer> replication,
    Optional<String> serverTenant,
    Optional<String> brokerTenant,
    Set<ProposalKind> without) {

  /** One {@code --partition-by COLUMN:N}. */
  public record Partitioning(String column, int count) {}

  /** One {@code --index COLUMN:KIND}. */
  public record Index(String column, IndexKind kind) {}

  /** No proposals, and no tuning but a time column. */
  public static TuningFlags untuned(Optional<String> timeColumn) {
    return new TuningFlags(
        Optional.empty(),
        Optional.empty(),
        List.of(),
        timeColumn,
        false,
        false,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        EnumSet.allOf(ProposalKind.class));
  }

  /** The column names that each flag was given, for the flags that were given any. */
  public Map<String, List<String>> typedColumns() {
    Map<String, List<String>> typed = new LinkedHashMap<>();
    typed.put("--sort-by", sortBy.stream().toList());
    typed.put("--partition-by", partitionBy.stream().map(Partitioning::column).toList());
    typed.put("--index", indexes.stream().map(Index::column).toList());
    typed.put("--primary-key", primaryKey);
    typed.values().removeIf(List::isEmpty);
    return typed;
  }

  boolean proposes(ProposalKind kind) {
    return !without.contains(kind);
  }
}
