package io.lakesync.executor.columnar;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.segment.ColumnCountsAndLengths;
import io.lakesync.core.segment.ColumnProperties;
import io.lakesync.core.segment.ColumnValuesById;
import io.lakesync.core.segment.FixedWidthDictionary;
import io.lakesync.core.segment.ScratchMemory;
import io.lakesync.core.segment.SortedDictionary;
import io.lakesync.core.segment.SpoolingColumnEncoder;
import io.lakesync.core.segment.StoredType;
import io.lakesync.core.segment.VarLengthValues;
import io.lakesync.core.segment.WritableEncodedColumn;
import io.lakesync.core.segment.WrittenColumnFiles;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/**
 * Writes one column's dictionary, forward index, range index, nulls and metadata. The layouts that
 * table configs can vary, the raw and the multi-value ones, are left to Pinot's creators.
 */
final class ColumnIndexWriter {
  private final PinotAdapter pinot = PinotAdapter.current();
  private final PinotColumn column;
  private final FieldSpec field;
  private final SegmentGeneratorConfig config;
  private final SpoolingColumnEncoder spooled;
  private final long heapLimit;

  /** Takes the most heap that the work may hold. What does not fit goes to disk. */
  ColumnIndexWriter(
      PinotColumn column,
      SegmentGeneratorConfig config,
      SpoolingColumnEncoder spooled,
      long heapLimit) {
    this.column = column;
    this.field = config.getSchema().getFieldSpecFor(column.name());
    this.config = config;
    this.spooled = spooled;
    this.heapLimit = heapLimit;
  }

  /**
   * Waits for the heap that it needs, and writes into a new folder.
   *
   * @param rowOrder the rows' numbers in the segment's order, or null to keep the source's
   * @param onceEncoded sees the column, which does not outlast this call
   */
  WrittenColumnFiles write(
      @Nullable IntBuffer rowOrder, Path folder, Consumer<WritableEncodedColumn> onceEncoded)
      throws Exception {
    long heap = hasLargeJsonIndex() ? heapLimit : spooled.heapToEncode(rowOrder != null);
    Path scratchFile = folder.resolveSibling(folder.getFileName() + ".scratch");
    return HeapBudget.BUILDING.within(
        Math.min(heap, heapLimit),
        () -> {
          try (ScratchMemory scratch = new ScratchMemory(scratchFile, heapLimit)) {
            boolean raw = !wantsDictionary(spooled.summaryOfOneValue());
            WritableEncodedColumn encoded = spooled.encode(rowOrder, raw, scratch);
            onceEncoded.accept(encoded);
            return write(encoded, folder, scratch);
          }
        });
  }

  private boolean wantsDictionary(ColumnCountsAndLengths summary) {
    return summary.rows() > 0 && pinot.wantsDictionary(config, field, summary);
  }

  /** Whether it is sure to want version 2 of the range index. Pinot adds any other. */
  private boolean wantsBitSlicedIndex() {
    IndexingConfig indexing = config.getTableConfig().getIndexingConfig();
    return !column.multiValue()
        && indexing.getRangeIndexVersion() == 2
        && indexing.getRangeIndexColumns() != null
        && indexing.getRangeIndexColumns().contains(column.name());
  }

  /** Pinot adds a small one later, with the other indexes. */
  private boolean hasLargeJsonIndex() {
    return !column.multiValue()
        && field.getDataType().getStoredType() == FieldSpec.DataType.STRING
        && PiecewiseJsonIndexWriter.heapAtOnce(spooled.entryBytes()) > heapLimit
        && pinot.wantsJsonIndex(config, field);
  }

  private WrittenColumnFiles write(
      WritableEncodedColumn encoded, Path folder, ScratchMemory scratch) throws Exception {
    Map<String, Path> indexes = new LinkedHashMap<>();
    boolean dictionary = wantsDictionary(encoded.summary());
    if (encoded.summary().rows() > 0) {
      Files.createDirectory(folder);
      indexes.put("forward_index", writeForwardIndex(encoded, folder, dictionary));
    }
    if (dictionary) {
      SortedDictionary values = (SortedDictionary) encoded.values();
      indexes.put("dictionary", values.writeTo(folder.resolve("dictionary")));
    }
    // Pinot searches a sorted column with no index.
    if (dictionary && wantsBitSlicedIndex() && !encoded.summary().sorted()) {
      indexes.put("range_index", encoded.writeRangeIndex(folder.resolve("range")));
    }
    if (hasLargeJsonIndex()) {
      indexes.put(
          "json_index",
          new PiecewiseJsonIndexWriter(field, config, folder, scratch).write(encoded));
    }
    if (encoded.hasNulls()) {
      indexes.put("nullvalue_vector", encoded.writeNulls(folder.resolve("nulls")));
    }
    ColumnProperties metadata = new ColumnProperties(pinot::metadataText);
    metadata.addDeclaration(
        column,
        field.getFieldType().name(),
        PinotJson.parseObject(PinotJson.toJson(field)),
        field.getDefaultNullValue());
    metadata.addContents(encoded, dictionary);
    new ColumnPartitionFinder(field, config, encoded.values()).addTo(metadata);
    return new WrittenColumnFiles(column.name(), metadata.entries(), indexes);
  }

  private Path writeForwardIndex(WritableEncodedColumn encoded, Path folder, boolean dictionary)
      throws Exception {
    if (dictionary && !column.multiValue()) {
      return encoded.writeIds(folder.resolve("forward"));
    }
    try (ForwardIndexCreator index =
        pinot.newForwardIndex(folder, config, field, encoded.summary(), dictionary)) {
      if (dictionary) {
        encoded.forEachList(index::putDictIdMV);
      } else if (column.multiValue()) {
        encoded.forEachList(ids -> putRawList(index, encoded.values(), ids));
      } else {
        encoded.forEachId(id -> putRaw(index, encoded.values(), id));
      }
      pinot.seal(index);
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".fwd")).findAny().orElseThrow();
    }
  }

  private static void putRaw(ForwardIndexCreator index, ColumnValuesById all, int id) {
    if (all instanceof FixedWidthDictionary numbers) {
      switch (numbers.type()) {
        case INT -> index.putInt((int) numbers.whole(id));
        case LONG -> index.putLong(numbers.whole(id));
        case FLOAT -> index.putFloat((float) numbers.floating(id));
        default -> index.putDouble(numbers.floating(id));
      }
    } else {
      index.putBytes(((VarLengthValues) all).bytes(id));
    }
  }

  private static void putRawList(ForwardIndexCreator index, ColumnValuesById all, int[] ids) {
    if (all instanceof FixedWidthDictionary numbers) {
      switch (numbers.type()) {
        case INT -> index.putIntMV(Arrays.stream(ids).map(id -> (int) numbers.whole(id)).toArray());
        case LONG -> index.putLongMV(Arrays.stream(ids).mapToLong(numbers::whole).toArray());
        case FLOAT -> {
          float[] floats = new float[ids.length];
          for (int i = 0; i < ids.length; i++) {
            floats[i] = (float) numbers.floating(ids[i]);
          }
          index.putFloatMV(floats);
        }
        default -> index.putDoubleMV(Arrays.stream(ids).mapToDouble(numbers::floating).toArray());
      }
      return;
    }
    VarLengthValues values = (VarLengthValues) all;
    if (values.type() == StoredType.STRING) {
      index.putStringMV(Arrays.stream(ids).mapToObj(values::value).toArray(String[]::new));
    } else {
      index.putBytesMV(Arrays.stream(ids).mapToObj(values::bytes).toArray(byte[][]::new));
    }
  }
}
