package io.lakesync.pinot.adapter.v0_11;

import io.lakesync.core.segment.ColumnCountsAndLengths;
import io.lakesync.pinot.adapter.HelixJobParameters;
import io.lakesync.pinot.adapter.IngestionFunction;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.common.utils.TarGzCompressionUtils;
import org.apache.pinot.common.utils.TlsUtils;
import org.apache.pinot.controller.api.access.AccessControl;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.event.MinionEventObserver;
import org.apache.pinot.segment.local.function.FunctionEvaluator;
import org.apache.pinot.segment.local.function.FunctionEvaluatorFactory;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.recordtransformer.DataTypeTransformer;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.creator.impl.inv.json.OffHeapJsonIndexCreator;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.compression.ChunkCompressionType;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.IndexingOverrides;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** Pinot 0.11. Every other adapter inherits what its release has not changed from this one. */
public class Pinot0Dot11Adapter implements PinotAdapter {
  private static final int LONGEST_METADATA_TEXT = 512;

  @Override
  public String howToSaveIncompatibleSchema() {
    return "delete the schema with DELETE /schemas/NAME, and add the new one with POST /schemas";
  }

  @Override
  public boolean serversCanMask() {
    return false;
  }

  @Override
  public boolean nullsNeedTableSetting() {
    return false;
  }

  @Override
  public String requestedTable(String name, HttpHeaders headers) {
    return TableNameBuilder.extractRawTableName(name);
  }

  @Override
  public boolean allows(AccessControl access, HttpHeaders headers, String table, String action) {
    return true;
  }

  /** It sends all of them to the minions that have no tag. */
  @Override
  public boolean queuesFor(PinotHelixResourceManager pinot, String minionTag) {
    return minionTag.equals(CommonConstants.Helix.UNTAGGED_MINION_INSTANCE);
  }

  @Override
  public void submit(
      PinotHelixTaskResourceManager queue, List<PinotTaskConfig> tasks, HelixJobParameters job) {
    queue.submitTask(tasks, job.minionTag(), job.timeoutMillis(), job.tasksPerMinion());
  }

  @Override
  public void reloadSegments(PinotHelixResourceManager pinot, String table) {
    pinot.reloadAllSegments(table, /* forceDownload= */ false);
  }

  @Override
  public SSLContext sslContext() {
    return TlsUtils.getSslContext();
  }

  @Override
  public boolean clusterTakesZstd() {
    return false;
  }

  @Override
  public Optional<MinionEventObserver> progressObserver(Object storage) {
    return Optional.empty();
  }

  @Override
  public void showProgress(PinotTaskConfig task, String line) {}

  @Override
  public boolean isGroovy(String function) {
    return FunctionEvaluatorFactory.isGroovyExpression(function);
  }

  @Override
  public IngestionFunction compile(String function) {
    FunctionEvaluator evaluator = FunctionEvaluatorFactory.getExpressionEvaluator(function);
    return new IngestionFunction(evaluator.getArguments(), evaluator::evaluate);
  }

  @Override
  public Consumer<GenericRow> typeConversion(TableConfig table, Schema schema) {
    return new DataTypeTransformer(schema)::transform;
  }

  @Override
  public SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(
        config,
        new RecordReaderSegmentCreationDataSource(rows),
        TransformPipeline.getPassThroughPipeline());
    return driver;
  }

  @Override
  public boolean prunesLogicalTablesAsOne() {
    return false;
  }

  @Override
  public boolean serversChangeEncodings() {
    return false;
  }

  @Override
  public boolean wantsDictionary(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    if (config.getRawIndexCreationColumns().contains(column.getName())
        || config.getRawIndexCompressionType().containsKey(column.getName())) {
      return false;
    }
    return survivesOptimizing(config, column, summary);
  }

  /** Whether a column that is not declared raw keeps its dictionary under "optimizeDictionary*". */
  protected boolean survivesOptimizing(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    boolean optimized =
        config.isOptimizeDictionaryForMetrics()
            && column.getFieldType() == FieldSpec.FieldType.METRIC;
    return !optimized || isDictionaryWorthIt(config, column, summary);
  }

  /** Pinot 0.x compares the two sizes only for single values of a fixed width. */
  protected static boolean isDictionaryWorthIt(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    if (!column.isSingleValueField() || !column.getDataType().isFixedWidth()) {
      return true;
    }
    long width = column.getDataType().size();
    long ids = ((long) summary.values() * summary.bitsPerId() + Byte.SIZE - 1) / Byte.SIZE;
    double rawBytes = (double) (summary.values() * width);
    return rawBytes / (summary.cardinality() * width + ids)
        > config.getNoDictionarySizeRatioThreshold();
  }

  @Override
  public ForwardIndexCreator newForwardIndex(
      Path folder,
      SegmentGeneratorConfig config,
      FieldSpec column,
      ColumnCountsAndLengths summary,
      boolean dictionary)
      throws Exception {
    return forwardIndexFor(
        IndexCreationContext.builder()
            .withIndexDir(folder.toFile())
            .withFieldSpec(column)
            .withDictionary(dictionary)
            .withTotalDocs(summary.rows())
            .withCardinality(summary.cardinality())
            .withTotalNumberOfEntries(summary.values())
            .withLengthOfLongestEntry(summary.longestValueBytes())
            .withMaxNumberOfMultiValueElements(summary.longestList())
            .withMaxRowLengthInBytes(summary.longestRowBytes())
            .build(),
        config);
  }

  protected ForwardIndexCreator forwardIndexFor(
      IndexCreationContext.Common context, SegmentGeneratorConfig config) throws Exception {
    FieldSpec column = context.getFieldSpec();
    ChunkCompressionType usual =
        column.getFieldType() == FieldSpec.FieldType.METRIC
            ? ChunkCompressionType.PASS_THROUGH
            : ChunkCompressionType.LZ4;
    ChunkCompressionType codec =
        config.getRawIndexCompressionType().getOrDefault(column.getName(), usual);
    return IndexingOverrides.getIndexCreatorProvider()
        .newForwardIndexCreator(context.forForwardIndex(codec, config.getColumnProperties()));
  }

  /** Closing does it. */
  @Override
  public void seal(ForwardIndexCreator index) throws IOException {}

  /** It splits a value at its commas and trims it, and has no way to escape either. */
  @Override
  public Optional<String> metadataText(String value) {
    return Optional.of(value)
        .filter(text -> text.length() <= LONGEST_METADATA_TEXT)
        .filter(text -> !text.contains(",") && text.strip().equals(text));
  }

  @Override
  public void addIndexes(Path segment, TableConfig table, Schema schema) throws Exception {
    ImmutableSegmentLoader.preprocess(
        segment.toFile(),
        new IndexLoadingConfig(/* instanceDataManagerConfig= */ null, table),
        SegmentGeneratorConfig.updateSchemaWithTimestampIndexes(
            schema, SegmentGeneratorConfig.extractTimestampIndexConfigsFromTableConfig(table)));
  }

  @Override
  public Path unpack(Path archive, Path into) throws IOException {
    return TarGzCompressionUtils.untar(archive.toFile(), into.toFile()).get(0).toPath();
  }

  @Override
  public boolean wantsJsonIndex(SegmentGeneratorConfig config, FieldSpec column) {
    return config.getJsonIndexCreationColumns().contains(column.getName());
  }

  @Override
  public JsonIndexCreator newJsonIndex(Path folder, SegmentGeneratorConfig config, FieldSpec column)
      throws Exception {
    return new OffHeapJsonIndexCreator(folder.toFile(), column.getName());
  }
}
