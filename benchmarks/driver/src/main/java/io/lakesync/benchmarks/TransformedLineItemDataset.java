package io.lakesync.benchmarks;

import io.lakesync.benchmarks.BenchmarkTableSchema.ColumnType;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Lineitem with a timestamp and a column of JSON text, for a mirror that has six of Pinot's
 * ingestion transforms and a filter function.
 */
final class TransformedLineItemDataset {
  static final BenchmarkTableSchema TABLE_SCHEMA =
      new BenchmarkTableSchema(columns(), TpchLineItemDataset.DECIMAL_SCHEMA.indexes());

  private static final List<String> CHANNELS = List.of("web", "app", "phone", "store", "partner");

  private static final String FUNCTIONS =
      """
      {"filterConfig": {"filterFunction": "strcmp(shipmode, 'FOB') = 0"},
       "transformConfigs": [
         {"columnName": "revenue", "transformFunction": "extendedprice * (1 - discount)"},
         {"columnName": "placedday", "transformFunction": "toEpochDays(placed)"},
         {"columnName": "placedmonth", "transformFunction": "toDateTime(placed, 'yyyy-MM')"},
         {"columnName": "carrier", "transformFunction": "lower(shipmode)"},
         {"columnName": "status", "transformFunction": "concat(returnflag, linestatus, '-')"},
         {"columnName": "channel", "transformFunction": "jsonPathString(attributes, '$.channel')"}]}
      """;

  private TransformedLineItemDataset() {}

  static Path write(Path file) throws IOException {
    Random random = new Random(1);
    return TABLE_SCHEMA.write(
        file,
        TpchLineItemDataset.firstMillion(),
        (item, row) -> {
          TpchLineItemDataset.fillWithDecimals(item, row);
          long secondOfDay = item.getOrderKey() * 7919 % TimeUnit.DAYS.toSeconds(1);
          row.append(
              "placed", (TimeUnit.DAYS.toSeconds(item.getCommitDate() - 60) + secondOfDay) * 1000);
          row.append(
              "attributes",
              "{\"channel\":\"%s\",\"coupon\":%s,\"gift\":%s}"
                  .formatted(
                      CHANNELS.get(random.nextInt(CHANNELS.size())),
                      random.nextInt(1_000_000),
                      random.nextInt(10) == 0));
        });
  }

  /** The JSON text is only read by a transform. */
  static TableDefinition mirror(Path table) {
    return TABLE_SCHEMA
        .mirror(table)
        .without("attributes")
        .column("revenue", "DOUBLE")
        .column("placedday", "LONG")
        .column("placedmonth", "STRING")
        .column("carrier", "STRING")
        .column("status", "STRING")
        .column("channel", "STRING")
        .configure("/ingestionConfig", FUNCTIONS);
  }

  private static Map<String, ColumnType> columns() {
    Map<String, ColumnType> columns =
        new LinkedHashMap<>(TpchLineItemDataset.DECIMAL_SCHEMA.columns());
    columns.put("placed", ColumnType.TIMESTAMP);
    columns.put("attributes", ColumnType.STRING);
    return columns;
  }
}
