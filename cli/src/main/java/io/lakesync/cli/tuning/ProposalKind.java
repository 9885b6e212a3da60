package io.lakesync.cli.tuning;

import java.util.Locale;

/**
 * The tuning that {@code lakesync init} proposes by itself, named as {@code --without} takes it.
 */
public enum ProposalKind {
  SORT,
  RAW,
  JSON_INDEX,
  TIME_PRUNER,
  REPLICATION,
  TASKS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
