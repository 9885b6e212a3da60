package io.lakesync.core.plan;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * What the planner may ask the source about a file that it is to build or has split. Each answer
 * takes requests to the storage.
 *
 * @param size reads a footer; called from several threads at once
 * @param rowGroups reads a footer; asked only if the target size is under a megabyte
 * @param deletedRows reads a part's deletes; asked only about a split slice that is new
 */
public record SourceFileProbe(
    Function<Slice, SliceSize> size,
    ToIntFunction<Slice> rowGroups,
    BiFunction<Slice, Part, BitSet> deletedRows) {
  public static SourceFileProbe of(LakeTable source, SnapshotWithRecipe version) {
    List<Field> columns = version.recipe().sources();
    return new SourceFileProbe(
        slice -> source.size(version.snapshot(), slice, columns),
        source::rowGroups,
        (slice, part) -> source.deletedRows(version.snapshot(), slice, part));
  }
}
