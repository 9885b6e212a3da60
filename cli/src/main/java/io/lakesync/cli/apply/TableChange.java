package io.lakesync.cli.apply;

import io.lakesync.cli.pinot.PinotTableCreator;
import io.lakesync.cli.pinot.TableConfigAndSchemaClient;
import io.lakesync.core.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What must be saved for one table to match its files. It may be nothing.
 *
 * @param stored empty for a new table
 * @param notices about keys that Pinot ignores, and columns that are kept
 */
record TableChange(
    String table,
    SchemaAndTableConfig wanted,
    Optional<SchemaAndTableConfig> stored,
    List<JsonDifference> differences,
    List<String> notices) {

  boolean isNew() {
    return stored.isEmpty();
  }

  boolean changesNothing() {
    return !isNew() && differences.isEmpty();
  }

  /** The difference, and what follows from it on the Pinot at hand. */
  List<String> lines(boolean reloadKeepsEncodings) {
    List<String> lines = new ArrayList<>();
    lines.add("%-9s %s".formatted(isNew() ? "new" : changesNothing() ? "same" : "differs", table));
    differences.forEach(difference -> lines.add("  " + difference.line()));
    ChangeEffect.of(differences).stream()
        .filter(effect -> effect != ChangeEffect.ENCODING || reloadKeepsEncodings)
        .forEach(effect -> lines.add("  " + effect.sentence()));
    notices.forEach(notice -> lines.add("  " + notice));
    return lines;
  }

  void save(TableConfigAndSchemaClient pinot) {
    if (stored.isEmpty()) {
      new PinotTableCreator(pinot.controller()).create(table, wanted.schema(), wanted.config());
      return;
    }
    List<JsonDifference> inSchema =
        differences.stream().filter(JsonDifference::isInSchema).toList();
    boolean configDiffers = inSchema.size() < differences.size();
    if (configDiffers && !inSchema.stream().allMatch(JsonDifference::addsColumn)) {
      saveSchemaThatTheOldConfigMayNotFit(pinot, stored.get());
    } else if (!inSchema.isEmpty()) {
      pinot.putSchema(table, wanted.schema());
    }
    // Even if it went ahead of the schema, since brokers look at the schema when the config
    // changes.
    if (configDiffers) {
      pinot.putConfig(table, wanted.config());
    }
    if (ChangeEffect.of(differences).contains(ChangeEffect.RELOAD)) {
      pinot.reloadSegments(table);
    }
  }

  /** Pinot checks a schema against the stored config, which may index a column that goes. */
  private void saveSchemaThatTheOldConfigMayNotFit(
      TableConfigAndSchemaClient pinot, SchemaAndTableConfig old) {
    pinot.putConfigAheadOfSchema(table, wanted.config());
    try {
      pinot.putSchema(table, wanted.schema());
    } catch (Refusal failure) {
      pinot.putConfigAheadOfSchema(table, old.config());
      throw failure;
    }
  }
}
