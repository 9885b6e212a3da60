package io.lakesync.pinot.adapter.v0_12;

import io.lakesync.core.segment.ColumnCountsAndLengths;
import io.lakesync.pinot.adapter.v0_11.Pinot0Dot11Adapter;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.recordtransformer.DataTypeTransformer;
import org.apache.pinot.segment.local.segment.creator.impl.inv.json.OffHeapJsonIndexCreator;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;

/** What Pinot 0.12 changed. */
public class Pinot0Dot12Adapter extends Pinot0Dot11Adapter {
  @Override
  public Consumer<GenericRow> typeConversion(TableConfig table, Schema schema) {
    return new DataTypeTransformer(table, schema)::transform;
  }

  @Override
  public String howToSaveIncompatibleSchema() {
    return "save the schema with POST /schemas?force=true";
  }

  @Override
  public boolean serversChangeEncodings() {
    return true;
  }

  @Override
  protected boolean survivesOptimizing(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    if (config.isOptimizeDictionary()) {
      return !config.getJsonIndexConfigs().containsKey(column.getName())
          && !config.getTextIndexCreationColumns().contains(column.getName())
          && isDictionaryWorthIt(config, column, summary);
    }
    return !config.isOptimizeDictionaryForMetrics()
        || column.getFieldType() != FieldSpec.FieldType.METRIC
        || isDictionaryWorthIt(config, column, summary);
  }

  @Override
  public void addIndexes(Path segment, TableConfig table, Schema schema) throws Exception {
    ImmutableSegmentLoader.preprocess(
        segment.toFile(),
        new IndexLoadingConfig(/* instanceDataManagerConfig= */ null, table, schema),
        schema);
  }

  @Override
  public boolean wantsJsonIndex(SegmentGeneratorConfig config, FieldSpec column) {
    return config.getJsonIndexConfigs().containsKey(column.getName());
  }

  @Override
  public JsonIndexCreator newJsonIndex(Path folder, SegmentGeneratorConfig config, FieldSpec column)
      throws Exception {
    return new OffHeapJsonIndexCreator(
        folder.toFile(), column.getName(), config.getJsonIndexConfigs().get(column.getName()));
  }
}
