package io.lakesync.lake.delta.reading;

import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorStoredBitmap;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.delta.kernel.internal.fs.Path;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.delta.log.DeltaDataFile;
import io.lakesync.lake.delta.log.DeltaErrorExplainer;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.LongPredicate;

/** Loads a data file's deletion vector, with Kernel's internal classes. */
public final class DeletionVectorLoader {
  private static final int MAX_POSITIONS_AS_ARRAY = 2 << 20;

  private final TableStorage storage;
  private final Engine engine;
  private final Path root;
  private final DeltaErrorExplainer errors;

  public DeletionVectorLoader(TableStorage storage, Engine engine, DeltaErrorExplainer errors) {
    this.storage = storage;
    this.engine = engine;
    this.root = new Path(storage.root().toUri());
    this.errors = errors;
  }

  /** Tests whether the vector lists a row's position. */
  public LongPredicate isDeleted(DeltaDataFile.DeletionVector vector, String dataFile) {
    return load(vector, dataFile)::contains;
  }

  /** The listed rows that lie in a range, numbered from its start. */
  BitSet deletedRows(DeltaDataFile.DeletionVector vector, String dataFile, RowRange range) {
    RoaringBitmapArray positions = load(vector, dataFile);
    BitSet deleted = new BitSet();
    if (vector.cardinality() <= MAX_POSITIONS_AS_ARRAY) {
      for (long position : positions.toArray()) {
        range.addTo(deleted, position);
      }
    } else {
      // Kernel's bitmap has no iterator.
      long end = Math.min(range.end(), range.start() + Integer.MAX_VALUE);
      for (long row = range.start(), found = 0; row < end && found < vector.cardinality(); row++) {
        if (positions.contains(row)) {
          range.addTo(deleted, row);
          found++;
        }
      }
    }
    return deleted;
  }

  private RoaringBitmapArray load(DeltaDataFile.DeletionVector vector, String dataFile) {
    DeletionVectorDescriptor descriptor =
        new DeletionVectorDescriptor(
            vector.storageType(),
            vector.pathOrInline(),
            Optional.ofNullable(vector.offset()),
            vector.size(),
            vector.cardinality());
    try {
      return new DeletionVectorStoredBitmap(descriptor, Optional.of(root.toString()))
          .load(engine.getFileSystemClient());
    } catch (IOException | RuntimeException e) {
      if (DeltaErrorExplainer.isStorageFault(e)) {
        throw storage.explain(e);
      }
      throw errors.explain(
          new ReadRefusedException(
              "the deletion vector of "
                  + dataFile
                  + " is damaged. Restore it, or commit a snapshot that does without it.",
              e));
    }
  }
}
