package io.lakesync.lake.parquet;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.common.RowBatcher;
import java.io.IOException;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Assembles structs, lists, maps and variants from the repetition and definition levels of their
 * leaf columns.
 */
final class NestedColumnReader extends AbstractReadAheadColumnReader<Object> {
  /** The size that a number or a null counts as, so that lists of them are limited too. */
  private static final int SLOT_BYTES = 8;

  private static final BitSet NO_NULLS = new BitSet();

  private final String name;
  private final Map<StoredColumnLayout.Leaf, ColumnChunkCursor> cursors;
  private final DeletedRowSkipper skipper;
  private final Assembler root;
  private long size;

  /** The heap that the value's variants take, which is often many times their stored size. */
  private long variantBytes;

  NestedColumnReader(
      String name,
      StoredColumnLayout layout,
      Map<StoredColumnLayout.Leaf, ColumnChunkCursor> cursors,
      DeletedRowSkipper skipper) {
    this.name = name;
    this.cursors = cursors;
    this.skipper = skipper;
    this.root = assembler(layout);
  }

  @Override
  @Nullable Object read() throws IOException {
    skipper.next();
    size = 0;
    variantBytes = 0;
    return root.next();
  }

  @Override
  long lastSize() {
    return size + variantBytes;
  }

  @Override
  Vector vector(List<@Nullable Object> rows, long bytes) {
    return new Vector.Boxed(rows.toArray());
  }

  private interface Assembler {
    /** Builds the next value, and advances the cursors of all its leaves past it. */
    @Nullable Object next() throws IOException;
  }

  private Assembler assembler(StoredColumnLayout layout) {
    List<ColumnChunkCursor> below = layout.leaves().stream().map(cursors::get).toList();
    if (layout instanceof StoredColumnLayout.Leaf leaf) {
      return leaf(leaf, below.get(0));
    }
    if (layout instanceof StoredColumnLayout.LevelsOnly levels) {
      return () -> {
        addToSize(SLOT_BYTES);
        below.get(0).skipValue(levels.repetition());
        return null;
      };
    }
    if (layout instanceof StoredColumnLayout.Struct struct) {
      return struct(struct, below);
    }
    if (layout instanceof StoredColumnLayout.Repeated repeated) {
      return repeated(repeated, below);
    }
    if (layout instanceof StoredColumnLayout.Variant variant) {
      return variant(variant);
    }
    if (layout instanceof StoredColumnLayout.Entry entry) {
      Assembler key = assembler(entry.key());
      Assembler value = assembler(entry.value());
      return () -> new SimpleImmutableEntry<>(key.next(), value.next());
    }
    return () -> null;
  }

  private Assembler leaf(StoredColumnLayout.Leaf leaf, ColumnChunkCursor cursor) {
    return () -> {
      Object value = null;
      if (cursor.hasValue()) {
        value = readOne(leaf.decoder(), cursor).get(0, leaf.type());
      } else {
        addToSize(SLOT_BYTES);
      }
      cursor.advance();
      return value;
    };
  }

  private Vector readOne(ValueDecoder decoder, ColumnChunkCursor cursor) {
    if (decoder instanceof ValueDecoder.ToBytes toBytes) {
      byte[] data = toBytes.next().apply(cursor.values()).getBytesUnsafe();
      addToSize(Math.max(SLOT_BYTES, data.length));
      return new Vector.Bytes(data, new int[] {0, data.length}, NO_NULLS);
    }
    addToSize(SLOT_BYTES);
    if (decoder instanceof ValueDecoder.ToLong toLong) {
      return new Vector.Longs(new long[] {toLong.next().applyAsLong(cursor.values())}, NO_NULLS);
    }
    double value = ((ValueDecoder.ToDouble) decoder).next().applyAsDouble(cursor.values());
    return new Vector.Doubles(new double[] {value}, NO_NULLS);
  }

  private Assembler struct(StoredColumnLayout.Struct struct, List<ColumnChunkCursor> below) {
    List<Assembler> fields = struct.fields().stream().map(this::assembler).toList();
    Assembler levelsOnly = assembler(struct.levelsOnly());
    ColumnChunkCursor guide = below.get(0);
    return () -> {
      if (guide.definition() < struct.presentLevel()) {
        skipEmpty(below);
        return null;
      }
      List<@Nullable Object> values = new ArrayList<>(fields.size());
      for (Assembler field : fields) {
        values.add(field.next());
      }
      levelsOnly.next();
      return values;
    };
  }

  private Assembler variant(StoredColumnLayout.Variant variant) {
    Assembler stored = assembler(variant.stored());
    return () -> {
      List<?> fields = (List<?>) stored.next();
      if (fields == null) {
        return null;
      }
      VariantValue value = variant.assembler().assemble(fields);
      variantBytes += RowBatcher.heapBytes(value);
      return value;
    };
  }

  private Assembler repeated(StoredColumnLayout.Repeated repeated, List<ColumnChunkCursor> below) {
    Assembler element = assembler(repeated.element());
    ColumnChunkCursor guide = below.get(0);
    return () -> {
      int definition = guide.definition();
      if (definition < repeated.nonEmptyLevel()) {
        skipEmpty(below);
        return definition == repeated.nonEmptyLevel() - 1 ? List.of() : null;
      }
      List<@Nullable Object> elements = new ArrayList<>();
      do {
        elements.add(element.next());
      } while (guide.repetition() == repeated.repetition());
      return elements;
    };
  }

  /** Skips a null or empty value, which takes one entry in each of its leaves. */
  private void skipEmpty(List<ColumnChunkCursor> below) throws IOException {
    addToSize(SLOT_BYTES);
    for (ColumnChunkCursor cursor : below) {
      cursor.advance();
    }
  }

  private void addToSize(int bytes) {
    size += bytes;
    BatchLimits.checkValueSize(name, size);
  }
}
