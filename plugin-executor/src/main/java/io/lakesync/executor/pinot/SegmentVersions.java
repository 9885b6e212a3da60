package io.lakesync.executor.pinot;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentColumnarIndexCreator;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/** The parts of Pinot's segment code that builders use, and that differ between its versions. */
public final class SegmentVersions {
  private static final String INDEXES = "org.apache.pinot.segment.spi.index.";

  /** Pinot has these since 1.0. */
  private static final Optional<Class<?>> STANDARD_INDEXES =
      Calls.type(INDEXES + "StandardIndexes");

  private SegmentVersions() {}

  /** Whether Pinot's own builder would give the column a dictionary. */
  public static boolean wantsDictionary(
      ColumnIndexCreationInfo facts, SegmentGeneratorConfig config, FieldSpec column)
      throws Exception {
    return (Boolean)
        Calls.call(
            new SegmentColumnarIndexCreator(), "createDictionaryForColumn", facts, config, column);
  }

  /** The creator that Pinot's own builder would use. It makes one file that ends in ".fwd". */
  public static ForwardIndexCreator forwardIndex(
      Path folder,
      ColumnIndexCreationInfo facts,
      SegmentGeneratorConfig config,
      FieldSpec column,
      int rows,
      boolean dictionary)
      throws Exception {
    IndexCreationContext.Common context =
        IndexCreationContext.builder()
            .withIndexDir(folder.toFile())
            .withFieldSpec(column)
            .withColumnIndexCreationInfo(facts)
            .withCardinality(facts.getDistinctValueCount())
            .withTotalNumberOfEntries(facts.getTotalNumberOfEntries())
            .withTotalDocs(rows)
            .withDictionary(dictionary)
            .build();
    if (STANDARD_INDEXES.isPresent()) {
      Object forward = Calls.call(STANDARD_INDEXES.get(), "forward");
      Map<?, ?> byColumn = (Map<?, ?>) Calls.call(config, "getIndexConfigsByColName");
      Object settings =
          Calls.call(requireNonNull(byColumn.get(column.getName())), "getConfig", forward);
      return (ForwardIndexCreator) Calls.call(forward, "createIndexCreator", context, settings);
    }
    Object codec =
        Calls.call(new SegmentColumnarIndexCreator(), "getColumnCompressionType", config, column);
    return (ForwardIndexCreator)
        Calls.call(
            Calls.call(Class.forName(INDEXES + "IndexingOverrides"), "getIndexCreatorProvider"),
            "newForwardIndexCreator",
            Calls.call(context, "forForwardIndex", codec, config.getColumnProperties()));
  }

  /** Tells a creator that no more rows come, in the versions where closing it does not. */
  public static void seal(ForwardIndexCreator index) throws Exception {
    if (Calls.has(ForwardIndexCreator.class, "seal")) {
      Calls.call(index, "seal");
    }
  }

  /** Does to a segment what a server does before it loads one. It changes both arguments. */
  public static void addIndexes(Path segment, TableConfig table, Schema schema) throws Exception {
    Object withTimestampColumns = schema;
    if (Calls.has(SegmentGeneratorConfig.class, "updateSchemaWithTimestampIndexes")) {
      withTimestampColumns =
          Calls.call(
              SegmentGeneratorConfig.class,
              "updateSchemaWithTimestampIndexes",
              schema,
              Calls.call(
                  SegmentGeneratorConfig.class,
                  "extractTimestampIndexConfigsFromTableConfig",
                  table));
    }
    Object loading = Calls.makeWithAny(IndexLoadingConfig.class, table, schema);
    Calls.callWithAny(
        ImmutableSegmentLoader.class,
        "preprocess",
        segment.toFile(),
        loading,
        withTimestampColumns);
  }
}
