package io.lakesync.testing.builders;

import io.lakesync.pinot.PinotJson;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.core.common.BlockDocIdIterator;
import org.apache.pinot.core.plan.FilterPlanNode;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.Constants;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.index.reader.BloomFilterReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/** A segment that is loaded as a server loads it. Its rows are known by their column "id". */
final class LoadedSegment implements AutoCloseable {
  private final ImmutableSegment segment;
  private final List<Object> ids;

  LoadedSegment(Path folder, BuildJob job) throws Exception {
    TableConfig table = PinotJson.fromJson(job.table().toJsonString(), TableConfig.class);
    Constructor<IndexLoadingConfig> withSchema =
        ConstructorUtils.getAccessibleConstructor(
            IndexLoadingConfig.class,
            InstanceDataManagerConfig.class,
            TableConfig.class,
            Schema.class);
    segment =
        withSchema == null
            ? ImmutableSegmentLoader.load(
                folder.toFile(), new IndexLoadingConfig(null, table), job.schema())
            : ImmutableSegmentLoader.load(
                folder.toFile(), withSchema.newInstance(null, table, job.schema()));
    ids = values("id");
  }

  List<Object> ids() {
    return ids;
  }

  Set<String> columns() {
    return new TreeSet<>(segment.getPhysicalColumnNames());
  }

  /** Each row's stored value, by id, and whether it stands for a null. */
  Map<Object, String> spelled(String column) throws IOException {
    Map<Object, String> byId = new TreeMap<>();
    List<Object> values = values(column);
    for (int row = 0; row < ids.size(); row++) {
      NullValueVectorReader nulls = segment.getDataSource(column).getNullValueVector();
      Object[] value = {values.get(row), nulls != null && nulls.isNull(row)};
      byId.put(ids.get(row), Arrays.deepToString(value));
    }
    return byId;
  }

  List<Object> values(String column) throws IOException {
    List<Object> values = new ArrayList<>();
    int rows = segment.getSegmentMetadata().getTotalDocs();
    if (rows == 0) {
      return values;
    }
    ForwardIndexReader<?> forward = segment.getDataSource(column).getForwardIndex();
    if (!forward.isSingleValue() && !forward.isDictionaryEncoded()) {
      return rawLists(forward, segment.getSegmentMetadata().getColumnMetadataFor(column));
    }
    try (PinotSegmentColumnReader reader = new PinotSegmentColumnReader(segment, column)) {
      for (int row = 0; row < rows; row++) {
        values.add(reader.getValue(row));
      }
    }
    return values;
  }

  /** The column reader of Pinot 0.11 cannot read these. */
  private static <C extends ForwardIndexReaderContext> List<Object> rawLists(
      ForwardIndexReader<C> forward, ColumnMetadata column) throws IOException {
    List<Object> lists = new ArrayList<>();
    int most = column.getMaxNumberOfMultiValues();
    try (C context = forward.createContext()) {
      for (int row = 0; row < column.getTotalDocs(); row++) {
        lists.add(rawList(forward, column.getDataType(), row, context, most));
      }
    }
    return lists;
  }

  private static <C extends ForwardIndexReaderContext> Object[] rawList(
      ForwardIndexReader<C> forward, FieldSpec.DataType type, int row, C context, int most) {
    int[] ints = new int[most];
    long[] longs = new long[most];
    float[] floats = new float[most];
    double[] doubles = new double[most];
    String[] texts = new String[most];
    int count =
        switch (type) {
          case INT -> forward.getIntMV(row, ints, context);
          case LONG -> forward.getLongMV(row, longs, context);
          case FLOAT -> forward.getFloatMV(row, floats, context);
          case DOUBLE -> forward.getDoubleMV(row, doubles, context);
          default -> forward.getStringMV(row, texts, context);
        };
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                switch (type) {
                  case INT -> (Object) ints[i];
                  case LONG -> (Object) longs[i];
                  case FLOAT -> (Object) floats[i];
                  case DOUBLE -> (Object) doubles[i];
                  default -> texts[i];
                })
        .toArray();
  }

  /** The column's minimum and maximum, as the segment's metadata has them. */
  List<Optional<String>> recordedBounds(String column) {
    ColumnMetadata metadata = segment.getSegmentMetadata().getColumnMetadataFor(column);
    return Stream.<Object>of(metadata.getMinValue(), metadata.getMaxValue())
        .map(bound -> Optional.ofNullable(bound).map(Object::toString))
        .toList();
  }

  /** Empty unless the column holds strings. */
  List<String> leastAndGreatestString(String column) throws IOException {
    TreeSet<String> strings = new TreeSet<>();
    for (Object value : values(column)) {
      for (Object item : value instanceof Object[] list ? list : new Object[] {value}) {
        if (item instanceof String text) {
          strings.add(text);
        }
      }
    }
    return strings.isEmpty() ? List.of() : List.of(strings.first(), strings.last());
  }

  /** How many of these values its bloom filter lets through, if it has one. */
  long passingBloom(String column, List<Object> values) {
    BloomFilterReader bloom = ids.isEmpty() ? null : segment.getDataSource(column).getBloomFilter();
    return values.stream()
        .map(value -> value instanceof Object[] list ? list[0] : value)
        .filter(value -> !(value instanceof byte[]))
        .filter(value -> bloom != null && bloom.mightContain(value.toString()))
        .count();
  }

  /** The ids of the rows that Pinot's own operators keep, or how they fail. */
  String matching(String condition) throws ReflectiveOperationException {
    QueryContext query =
        QueryContextConverterUtils.getQueryContext("SELECT COUNT(*) FROM t WHERE " + condition);
    Object step;
    try {
      step = ConstructorUtils.invokeConstructor(FilterPlanNode.class, planned(), query);
      for (String next : List.of("run", "nextBlock", "getBlockDocIdSet", "iterator")) {
        step = MethodUtils.invokeMethod(step, true, next);
      }
    } catch (InvocationTargetException e) {
      return "fails with " + e.getTargetException().getClass();
    }
    BlockDocIdIterator rows = (BlockDocIdIterator) step;
    Set<Object> kept = new TreeSet<>();
    for (int row = rows.next(); row != Constants.EOF; row = rows.next()) {
      kept.add(ids.get(row));
    }
    return kept.toString();
  }

  @Override
  public void close() {
    segment.destroy();
  }

  private Object planned() throws ReflectiveOperationException {
    try {
      Class<?> context = Class.forName("org.apache.pinot.segment.spi.SegmentContext");
      return ConstructorUtils.invokeConstructor(context, segment);
    } catch (ClassNotFoundException before1x) {
      return segment;
    }
  }
}
