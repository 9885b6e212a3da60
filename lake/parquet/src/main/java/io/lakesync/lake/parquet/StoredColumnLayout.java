package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.parquet.variant.VariantAssembler;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;

/**
 * How a requested value is stored in one file: the leaf columns that hold it, and the levels that
 * describe its nesting.
 */
sealed interface StoredColumnLayout {
  /** The leaf columns of this value. If there are none, the value is null in every row. */
  List<Leaf> leaves();

  /** A value that the file does not have. */
  record Absent() implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return List.of();
    }
  }

  /** A primitive. */
  record Leaf(ColumnDescriptor column, Type type, PhysicalValueConverter converter)
      implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return List.of(this);
    }
  }

  /**
   * A value that is always null. Its leaf is read only for the levels, which show whether the
   * enclosing value is null.
   *
   * @param repetition entries with a higher repetition level than this belong to the same value
   */
  record LevelsOnly(Leaf leaf, int repetition) implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return List.of(leaf);
    }
  }

  /**
   * A struct. It is null if the definition level is below {@code presentLevel}.
   *
   * @param levelsOnly supplies the levels if the file has none of the requested fields, and is
   *     otherwise {@link Absent}
   */
  record Struct(int presentLevel, List<StoredColumnLayout> fields, StoredColumnLayout levelsOnly)
      implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return Stream.concat(fields.stream(), Stream.of(levelsOnly))
          .flatMap(field -> field.leaves().stream())
          .toList();
    }
  }

  /** A variant, which is put together from the struct that stores it. */
  record Variant(StoredColumnLayout stored, VariantAssembler assembler)
      implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return stored.leaves();
    }
  }

  /** A map's key and value. */
  record Entry(StoredColumnLayout key, StoredColumnLayout value) implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return Stream.concat(key.leaves().stream(), value.leaves().stream()).toList();
    }
  }

  /**
   * A list or a map. It has elements if the definition level is at least {@code nonEmptyLevel}, is
   * empty one level below that, and is otherwise null. It continues for as long as entries have its
   * repetition level.
   */
  record Repeated(int nonEmptyLevel, int repetition, StoredColumnLayout element)
      implements StoredColumnLayout {
    @Override
    public List<Leaf> leaves() {
      return element.leaves();
    }
  }
}
