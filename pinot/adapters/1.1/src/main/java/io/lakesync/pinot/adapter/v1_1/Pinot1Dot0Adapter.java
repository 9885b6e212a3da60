package io.lakesync.pinot.adapter.v1_1;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.segment.ColumnCountsAndLengths;
import io.lakesync.pinot.adapter.HelixJobParameters;
import io.lakesync.pinot.adapter.v0_12.Pinot0Dot12Adapter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.controller.api.access.AccessControl;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.core.auth.TargetType;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.segment.local.segment.index.dictionary.DictionaryIndexType;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.env.CommonsConfigurationUtils;

/** What Pinot 1.0 changed. It also serves 1.1. */
public class Pinot1Dot0Adapter extends Pinot0Dot12Adapter {
  @Override
  public boolean nullsNeedTableSetting() {
    return true;
  }

  @Override
  public boolean allows(AccessControl access, HttpHeaders headers, String table, String action) {
    return access.hasAccess(headers, TargetType.TABLE, table, action);
  }

  @Override
  public void submit(
      PinotHelixTaskResourceManager queue, List<PinotTaskConfig> tasks, HelixJobParameters job) {
    queue.submitTask(
        tasks, job.minionTag(), job.timeoutMillis(), job.tasksPerMinion(), job.attempts());
  }

  @Override
  protected boolean survivesOptimizing(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    return DictionaryIndexType.ignoreDictionaryOverride(
        config.isOptimizeDictionary(),
        config.isOptimizeDictionaryForMetrics(),
        config.getNoDictionarySizeRatioThreshold(),
        column,
        indexesOf(config, column),
        summary.cardinality(),
        summary.values());
  }

  @Override
  protected ForwardIndexCreator forwardIndexFor(
      IndexCreationContext.Common context, SegmentGeneratorConfig config) throws Exception {
    return StandardIndexes.forward()
        .createIndexCreator(
            context,
            indexesOf(config, context.getFieldSpec()).getConfig(StandardIndexes.forward()));
  }

  protected static FieldIndexConfigs indexesOf(SegmentGeneratorConfig config, FieldSpec column) {
    return requireNonNull(config.getIndexConfigsByColName().get(column.getName()));
  }

  @Override
  public void seal(ForwardIndexCreator index) throws IOException {
    index.seal();
  }

  /** It escapes with NULs, so a value that has some of its own may be read back as another. */
  @Override
  public Optional<String> metadataText(String value) {
    return Optional.ofNullable(
            CommonsConfigurationUtils.replaceSpecialCharacterInPropertyValue(value))
        .filter(
            text ->
                CommonsConfigurationUtils.recoverSpecialCharacterInPropertyValue(text)
                    .equals(value));
  }

  @Override
  public boolean wantsJsonIndex(SegmentGeneratorConfig config, FieldSpec column) {
    return indexesOf(config, column).getConfig(StandardIndexes.json()).isEnabled();
  }

  @Override
  public JsonIndexCreator newJsonIndex(Path folder, SegmentGeneratorConfig config, FieldSpec column)
      throws Exception {
    IndexCreationContext context =
        IndexCreationContext.builder().withIndexDir(folder.toFile()).withFieldSpec(column).build();
    return StandardIndexes.json()
        .createIndexCreator(context, indexesOf(config, column).getConfig(StandardIndexes.json()));
  }
}
