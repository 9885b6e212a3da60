package io.lakesync.core.wire;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The Minion task config of a task that builds segments. Pinot shows and logs task configs, so it
 * only points to the stored {@link TaskPlan}, and holds none of the table's settings.
 *
 * @param table the table's name with its type
 * @param index which of the stored task plans is this task's
 * @param controller the address to upload to
 * @param deepStore the table's folder in the deep store, if minions may write there themselves
 */
public record BuildTaskConfig(
    String table, String swap, int index, String controller, Optional<URI> deepStore) {
  /** The header that names the segment in an upload of ours, for the controller's fence. */
  public static final String UPLOAD_HEADER = "LakeSync-Segment";

  /** Pinot lists a table's tasks by this key. */
  private static final String TABLE = "tableName";

  private static final String SWAP = "lakesync.swap";
  private static final String INDEX = "lakesync.share";
  private static final String CONTROLLER = "lakesync.controller";
  private static final String DEEP_STORE = "lakesync.deepStore";

  public Map<String, String> toConfig() {
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                TABLE, table, SWAP, swap, INDEX, Integer.toString(index), CONTROLLER, controller));
    deepStore.ifPresent(folder -> config.put(DEEP_STORE, folder.toString()));
    return config;
  }

  /** Empty for a task that LakeSync did not generate. */
  public static Optional<BuildTaskConfig> fromConfig(Map<String, String> config) {
    UnaryOperator<String> value = key -> requireNonNull(config.get(key), key);
    return Optional.ofNullable(config.get(SWAP))
        .map(
            swap ->
                new BuildTaskConfig(
                    value.apply(TABLE),
                    swap,
                    Integer.parseInt(value.apply(INDEX)),
                    value.apply(CONTROLLER),
                    Optional.ofNullable(config.get(DEEP_STORE)).map(URI::create)));
  }
}
