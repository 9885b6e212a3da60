package io.lakesync.pinot.adapter.v1_5;

import io.lakesync.core.segment.ColumnCountsAndLengths;
import io.lakesync.pinot.adapter.IngestionFunction;
import io.lakesync.pinot.adapter.v1_4.Pinot1Dot4Adapter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.pinot.common.evaluator.FunctionEvaluatorFactory;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.MultiValueEntryDictForwardIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.MultiValueUnsortedForwardIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.inv.json.OffHeapJsonIndexCreator;
import org.apache.pinot.segment.local.segment.index.forward.ForwardIndexCreatorFactory;
import org.apache.pinot.segment.local.segment.index.forward.ForwardIndexType;
import org.apache.pinot.segment.spi.compression.ChunkCompressionType;
import org.apache.pinot.segment.spi.compression.DictIdCompressionType;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.ForwardIndexConfig;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.function.FunctionEvaluator;

/**
 * What Pinot 1.6 changed, and the adapter for any later release. It extends 1.4's, since 1.6 took
 * back the one change of 1.5.
 */
public class Pinot1Dot6Adapter extends Pinot1Dot4Adapter {
  @Override
  public boolean prunesLogicalTablesAsOne() {
    return true;
  }

  @Override
  public boolean isGroovy(String function) {
    return FunctionEvaluatorFactory.isGroovyExpression(function);
  }

  @Override
  public IngestionFunction compile(String function) {
    FunctionEvaluator evaluator = FunctionEvaluatorFactory.getExpressionEvaluator(function);
    return new IngestionFunction(evaluator.getArguments(), evaluator::evaluate);
  }

  /** Makes the creators directly, since a creation context now needs a collector's statistics. */
  @Override
  public ForwardIndexCreator newForwardIndex(
      Path folder,
      SegmentGeneratorConfig config,
      FieldSpec column,
      ColumnCountsAndLengths summary,
      boolean dictionary)
      throws Exception {
    ForwardIndexConfig forward = indexesOf(config, column).getConfig(StandardIndexes.forward());
    if (!dictionary) {
      return rawIndex(folder.toFile(), forward, column, summary);
    }
    return forward.getDictIdCompressionType() == DictIdCompressionType.MV_ENTRY_DICT
        ? new MultiValueEntryDictForwardIndexCreator(
            folder.toFile(), column.getName(), summary.cardinality(), summary.rows())
        : new MultiValueUnsortedForwardIndexCreator(
            folder.toFile(),
            column.getName(),
            summary.cardinality(),
            summary.rows(),
            summary.values());
  }

  private static ForwardIndexCreator rawIndex(
      File folder, ForwardIndexConfig forward, FieldSpec column, ColumnCountsAndLengths summary)
      throws IOException {
    ChunkCompressionType codec =
        Objects.requireNonNullElse(
            forward.getChunkCompressionType(),
            ForwardIndexType.getDefaultCompressionType(column.getFieldType()));
    if (column.isSingleValueField()) {
      return ForwardIndexCreatorFactory.getRawIndexCreatorForSVColumn(
          folder,
          codec,
          column.getName(),
          column.getDataType().getStoredType(),
          summary.rows(),
          summary.longestValueBytes(),
          forward.isDeriveNumDocsPerChunk(),
          forward.getRawIndexWriterVersion(),
          forward.getTargetMaxChunkSizeBytes(),
          forward.getTargetDocsPerChunk());
    }
    return ForwardIndexCreatorFactory.getRawIndexCreatorForMVColumn(
        folder,
        codec,
        column.getName(),
        column.getDataType().getStoredType(),
        summary.rows(),
        summary.longestList(),
        forward.isDeriveNumDocsPerChunk(),
        forward.getRawIndexWriterVersion(),
        summary.longestRowBytes(),
        forward.getTargetMaxChunkSizeBytes(),
        forward.getTargetDocsPerChunk());
  }

  @Override
  public JsonIndexCreator newJsonIndex(Path folder, SegmentGeneratorConfig config, FieldSpec column)
      throws Exception {
    return new OffHeapJsonIndexCreator(
        folder.toFile(),
        column.getName(),
        config.getTableName(),
        /* continueOnError= */ false,
        indexesOf(config, column).getConfig(StandardIndexes.json()));
  }
}
