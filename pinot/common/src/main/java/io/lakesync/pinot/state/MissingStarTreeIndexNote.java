package io.lakesync.pinot.state;

import io.lakesync.core.Hashes;
import java.util.List;
import java.util.Optional;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * A minion's note that a segment was built without the star-trees that its table asks for. Since
 * 1.5, Pinot only logs such a failure.
 *
 * @param indexConfig the hash of the {@code tableIndexConfig} that the segment was built by
 */
public record MissingStarTreeIndexNote(String segment, String indexConfig) {
  private static final String NODE = "starTreeFailure";

  /** Replaces any earlier note. */
  public static void put(MirrorZkState state, TableConfig table, String segment) {
    state.at(NODE).put(new MissingStarTreeIndexNote(segment, hash(table)));
  }

  /** The latest note, unless the table's indexes have been edited since. */
  public static Optional<MissingStarTreeIndexNote> get(MirrorZkState state, TableConfig table) {
    return state
        .at(NODE)
        .get(MissingStarTreeIndexNote.class)
        .filter(failure -> failure.indexConfig().equals(hash(table)));
  }

  private static String hash(TableConfig table) {
    return Hashes.of(List.of(table.getIndexingConfig().toJsonString()));
  }
}
