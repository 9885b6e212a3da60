package io.lakesync.lake.parquet;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.common.RowBatcher;
import java.io.IOException;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Assembles structs, lists, maps and variants from the repetition and definition levels of their
 * leaf columns.
 */
final class NestedValueAssembler {
  /** The size that a number or a null counts as, so that lists of them are limited too. */
  private static final int SLOT_BYTES = 8;

  /** The heap that an object takes besides its content. */
  private static final int OBJECT_BYTES = 32;

  private final String name;
  private final Map<StoredColumnLayout.Leaf, ColumnChunkCursor> cursors;
  private final Assembler root;
  private long size;

  /** The heap that the value takes beyond its size, which for a variant is many times as much. */
  private long overheadBytes;

  NestedValueAssembler(
      String name,
      StoredColumnLayout layout,
      Map<StoredColumnLayout.Leaf, ColumnChunkCursor> cursors) {
    this.name = name;
    this.cursors = cursors;
    this.root = assembler(layout);
  }

  /** The value of the next row. */
  @Nullable Object next() throws IOException {
    size = 0;
    overheadBytes = 0;
    return root.next();
  }

  /** About how much heap the last value takes. */
  long lastHeapBytes() {
    return size + overheadBytes;
  }

  void skipRows(int rows) throws IOException {
    for (ColumnChunkCursor cursor : cursors.values()) {
      cursor.skipRows(rows);
    }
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
        Vector converted = leaf.converter().convert(cursor.value(), 1);
        int length = converted instanceof Vector.Bytes bytes ? bytes.offsets()[1] : 0;
        addToSize(Math.max(SLOT_BYTES, length));
        value = converted.get(0, leaf.type());
      } else {
        addToSize(SLOT_BYTES);
      }
      cursor.advance();
      return value;
    };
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
      overheadBytes += RowBatcher.heapBytes(value);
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
    overheadBytes += OBJECT_BYTES;
    BatchLimits.checkValueSize(name, size);
  }
}
