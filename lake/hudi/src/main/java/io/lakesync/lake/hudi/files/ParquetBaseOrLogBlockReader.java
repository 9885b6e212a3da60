package io.lakesync.lake.hudi.files;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.avro.AvroSchemaConverter;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Reads one part of a Parquet base file, or a Parquet log block. */
public record ParquetBaseOrLogBlockReader(ParquetFile file, Part part, SkippedRows skipped)
    implements WriterSchemaRowReader {
  @Override
  public List<AvroColumn> columns() {
    MessageType schema = file.schema();
    AvroSchemaConverter converter =
        new AvroSchemaConverter(
            new PlainParquetConfiguration(
                Map.of(AvroSchemaConverter.ADD_LIST_ELEMENT_RECORDS, "false")));
    MessageType plain = new MessageType("row", toAvroCompatible(schema).asGroupType().getFields());
    return AvroTypeConverter.columns(converter.convert(plain), path -> -1);
  }

  @Override
  public void read(List<AvroColumn> columns, Consumer<Batch> sink) throws IOException {
    file.read(part, byName(columns), skipped, sink);
  }

  SliceSize size(List<AvroColumn> columns) throws IOException {
    return file.size(byName(columns));
  }

  private static List<RequestedColumn> byName(List<AvroColumn> columns) {
    return columns.stream()
        .<RequestedColumn>map(column -> new RequestedColumn.ByName(column.field()))
        .toList();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /**
   * Rewrites a Parquet type so that it can be converted to Avro. Spark's writer stores decimals as
   * integers and timestamps as INT96, and the converter handles neither.
   */
  private static Type toAvroCompatible(Type type) {
    if (!type.isPrimitive()) {
      List<Type> fields = type.asGroupType().getFields();
      return type.asGroupType()
          .withNewFields(
              fields.stream().map(ParquetBaseOrLogBlockReader::toAvroCompatible).toList());
    }
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      return Types.primitive(PrimitiveTypeName.BINARY, type.getRepetition())
          .as(logical)
          .named(type.getName());
    }
    if (type.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      return Types.primitive(PrimitiveTypeName.INT64, type.getRepetition())
          .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS))
          .named(type.getName());
    }
    return type;
  }
}
