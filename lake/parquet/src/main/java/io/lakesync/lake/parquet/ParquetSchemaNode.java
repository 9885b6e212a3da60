package io.lakesync.lake.parquet;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/**
 * A field in a Parquet file's schema, with its maximum definition and repetition levels.
 *
 * @param repeats whether the node stands for all the values of a repeated field, rather than one
 */
record ParquetSchemaNode(
    Type type, List<String> path, int definition, int repetition, boolean repeats) {
  static ParquetSchemaNode root(MessageType schema) {
    return new ParquetSchemaNode(schema, List.of(), 0, 0, false);
  }

  List<ParquetSchemaNode> children() {
    return type.isPrimitive()
        ? List.of()
        : type.asGroupType().getFields().stream().map(this::child).toList();
  }

  private ParquetSchemaNode child(Type child) {
    boolean repeated = child.isRepetition(Repetition.REPEATED);
    return new ParquetSchemaNode(
        child,
        Stream.concat(path.stream(), Stream.of(child.getName())).toList(),
        child.isRepetition(Repetition.REQUIRED) ? definition : definition + 1,
        repeated ? repetition + 1 : repetition,
        repeated);
  }

  /** The node for one value of this repeated field. */
  ParquetSchemaNode single() {
    return new ParquetSchemaNode(type, path, definition, repetition, false);
  }

  String name() {
    return type.getName();
  }

  /** The first primitive at or below this node. */
  ParquetSchemaNode firstLeaf() {
    return type.isPrimitive() ? this : children().get(0).firstLeaf();
  }

  /** The column descriptor of this primitive node. */
  ColumnDescriptor column() {
    return new ColumnDescriptor(
        path.toArray(String[]::new), type.asPrimitiveType(), repetition, definition);
  }

  /** Whether the node has the UNKNOWN logical type, which Arrow gives to a column of only nulls. */
  boolean isNullType() {
    return !repeats
        && type.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
  }

  boolean hasId(int id) {
    return type.getId() != null && type.getId().intValue() == id;
  }

  boolean hasAnyIdBelow() {
    return children().stream().anyMatch(c -> c.type.getId() != null || c.hasAnyIdBelow());
  }

  boolean isList() {
    return wrapsRepeated()
        && type.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation;
  }

  boolean isMap() {
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    return wrapsRepeated()
        && (annotation instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
            || annotation instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation);
  }

  boolean isStruct() {
    return !repeats && !type.isPrimitive() && !isList() && !isMap();
  }

  private boolean wrapsRepeated() {
    return !repeats && children().size() == 1 && children().get(0).repeats;
  }

  /** This list's element, by Parquet's backward-compatibility rules for lists. */
  ParquetSchemaNode element() {
    ParquetSchemaNode repeated = children().get(0);
    List<ParquetSchemaNode> members = repeated.children();
    boolean twoLevels =
        members.size() != 1
            || members.get(0).repeats
            || repeated.name().equals("array")
            || repeated.name().equals(name() + "_tuple");
    return twoLevels ? repeated.single() : members.get(0);
  }

  /** The node's type as error messages show it. */
  String describe() {
    if (repeats || isList()) {
      return "a list";
    }
    if (type.isPrimitive()) {
      return type.asPrimitiveType().getPrimitiveTypeName().toString();
    }
    return isMap() ? "a map" : "a struct";
  }
}
