package io.lakesync.common.verify;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The config of a verification's task.
 *
 * @param table the table's name with its type
 */
public record CheckSpec(String table, String verification, int share) {
  /** Pinot lists a table's tasks by this key. */
  private static final String TABLE = "tableName";

  private static final String VERIFICATION = "lakesync.verification";
  private static final String SHARE = "lakesync.share";

  public Map<String, String> toConfig() {
    return new HashMap<>(
        Map.of(TABLE, table, VERIFICATION, verification, SHARE, Integer.toString(share)));
  }

  /** Empty for any other task. */
  public static Optional<CheckSpec> fromConfig(Map<String, String> config) {
    return Optional.ofNullable(config.get(VERIFICATION))
        .map(
            id ->
                new CheckSpec(
                    requireNonNull(config.get(TABLE)), id, Integer.parseInt(config.get(SHARE))));
  }
}
