package io.lakesync.core.wire.verify;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The config of a verification's task.
 *
 * @param table the table's name with its type
 * @param index which of the stored task plans is this task's
 * @param tokenNeedsTls whether a minion may send its token to servers only over TLS
 */
public record VerificationTaskConfig(
    String table, String verification, int index, boolean tokenNeedsTls) {
  /** Pinot lists a table's tasks by this key. */
  private static final String TABLE = "tableName";

  private static final String VERIFICATION = "lakesync.verification";
  private static final String INDEX = "lakesync.share";
  private static final String NEEDS_TLS = "lakesync.loginNeedsTls";

  public Map<String, String> toConfig() {
    return new HashMap<>(
        Map.of(
            TABLE,
            table,
            VERIFICATION,
            verification,
            INDEX,
            Integer.toString(index),
            NEEDS_TLS,
            Boolean.toString(tokenNeedsTls)));
  }

  /** Empty for any other task. */
  public static Optional<VerificationTaskConfig> fromConfig(Map<String, String> config) {
    return Optional.ofNullable(config.get(VERIFICATION))
        .map(
            id ->
                new VerificationTaskConfig(
                    requireNonNull(config.get(TABLE)),
                    id,
                    Integer.parseInt(config.get(INDEX)),
                    !"false".equals(config.get(NEEDS_TLS))));
  }
}
