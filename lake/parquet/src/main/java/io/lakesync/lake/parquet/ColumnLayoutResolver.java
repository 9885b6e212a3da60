package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.parquet.variant.VariantAssembler;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.PrimitiveType;

/** Finds one requested column in a file's schema, and works out its {@link StoredColumnLayout}. */
final class ColumnLayoutResolver {
  private final RequestedColumn requested;
  private final LegacyCalendarRebaser rebaser;

  ColumnLayoutResolver(RequestedColumn requested, LegacyCalendarRebaser rebaser) {
    this.requested = requested;
    this.rebaser =
        requested instanceof RequestedColumn.Verbatim
            ? LegacyCalendarRebaser.of(Map.of())
            : rebaser;
  }

  StoredColumnLayout resolveIn(ParquetSchemaNode root) {
    if (requested instanceof RequestedColumn.Constant) {
      return new StoredColumnLayout.Absent();
    }
    if (requested instanceof RequestedColumn.ById && !root.hasAnyIdBelow()) {
      throw new ReadRefusedException(
          "it has no field ids, and the table finds its columns by id. Rewrite the file with a"
              + " writer that records them.");
    }
    return member(root, requested.field(), requested.field().name());
  }

  /** Whether the file has the column, whatever its type and values. */
  boolean isIn(ParquetSchemaNode root) {
    return !matches(root.children(), requested.field()).isEmpty();
  }

  private StoredColumnLayout member(ParquetSchemaNode struct, Field field, String label) {
    List<ParquetSchemaNode> matches = matches(struct.children(), field);
    if (matches.size() > 1) {
      throw ReadRefusedException.ofColumn(
          label, "matches several stored columns. Rewrite the file with just one.");
    }
    return matches.isEmpty()
        ? new StoredColumnLayout.Absent()
        : layout(matches.get(0), field.type(), label);
  }

  private List<ParquetSchemaNode> matches(List<ParquetSchemaNode> stored, Field field) {
    if (requested instanceof RequestedColumn.ById byId) {
      int id = byId.ids().applyAsInt(field);
      return stored.stream().filter(node -> node.hasId(id)).toList();
    }
    String name = field.physicalId();
    List<ParquetSchemaNode> exact =
        stored.stream().filter(node -> node.name().equals(name)).toList();
    return exact.isEmpty()
        ? stored.stream().filter(node -> node.name().equalsIgnoreCase(name)).toList()
        : exact;
  }

  private StoredColumnLayout layout(ParquetSchemaNode node, Type type, String label) {
    if (node.isNullType()) {
      return levelsOnly(node);
    }
    return switch (type.kind()) {
      case STRUCT -> struct(node, type, label);
      case LIST -> list(node, type, label);
      case MAP -> map(node, type, label);
      case VARIANT -> variant(node, type, label);
      case VOID, UNSUPPORTED -> levelsOnly(node);
      default -> leaf(node, type, label);
    };
  }

  /** The fields within a variant have no ids, so every format finds them by name. */
  private StoredColumnLayout variant(ParquetSchemaNode node, Type type, String label) {
    require(node.isStruct(), node, type, label);
    VariantAssembler assembler = new VariantAssembler(label, node.type().asGroupType());
    ColumnLayoutResolver byName =
        new ColumnLayoutResolver(new RequestedColumn.ByName(requested.field()), rebaser);
    return new StoredColumnLayout.Variant(
        byName.struct(node, assembler.storedType(), label), assembler);
  }

  /**
   * As in Spark 4.1, a struct that has none of its requested fields in the file is read as a struct
   * of nulls.
   */
  private StoredColumnLayout struct(ParquetSchemaNode node, Type type, String label) {
    require(node.isStruct(), node, type, label);
    List<StoredColumnLayout> fields =
        type.children().stream().map(f -> member(node, f, label + "." + f.name())).toList();
    boolean anyStored = fields.stream().anyMatch(field -> !field.leaves().isEmpty());
    return new StoredColumnLayout.Struct(
        node.definition(), fields, anyStored ? new StoredColumnLayout.Absent() : levelsOnly(node));
  }

  private static StoredColumnLayout levelsOnly(ParquetSchemaNode node) {
    StoredColumnLayout.Leaf leaf =
        new StoredColumnLayout.Leaf(
            node.firstLeaf().column(), Type.of(Type.Kind.LONG), (stored, rows) -> stored);
    return new StoredColumnLayout.LevelsOnly(leaf, node.repetition());
  }

  private StoredColumnLayout list(ParquetSchemaNode node, Type type, String label) {
    if (node.repeats()) {
      return repeated(node, layout(node.single(), type.child(0), label));
    }
    require(node.isList(), node, type, label);
    return repeated(node.children().get(0), layout(node.element(), type.child(0), label));
  }

  private StoredColumnLayout map(ParquetSchemaNode node, Type type, String label) {
    require(node.isMap(), node, type, label);
    ParquetSchemaNode entries = node.children().get(0);
    List<ParquetSchemaNode> pair = entries.children();
    require(pair.size() == 2, node, type, label);
    StoredColumnLayout key = layout(pair.get(0), type.child(0), label);
    StoredColumnLayout value = layout(pair.get(1), type.child(1), label);
    return repeated(entries, new StoredColumnLayout.Entry(key, value));
  }

  private static StoredColumnLayout repeated(ParquetSchemaNode field, StoredColumnLayout element) {
    return new StoredColumnLayout.Repeated(field.definition(), field.repetition(), element);
  }

  private StoredColumnLayout leaf(ParquetSchemaNode node, Type type, String label) {
    require(node.type().isPrimitive() && !node.repeats(), node, type, label);
    PrimitiveType stored = node.type().asPrimitiveType();
    boolean lenient = !(requested instanceof RequestedColumn.Verbatim);
    return new StoredColumnLayout.Leaf(
        node.column(),
        type,
        new PhysicalValueConverterFactory(label, stored, type, rebaser, lenient).converter());
  }

  private static void require(boolean fits, ParquetSchemaNode node, Type type, String label) {
    if (!fits) {
      throw PhysicalValueConverterFactory.mismatch(label, node.describe(), type);
    }
  }
}
