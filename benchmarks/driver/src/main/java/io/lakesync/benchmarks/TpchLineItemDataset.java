package io.lakesync.benchmarks;

import io.lakesync.benchmarks.BenchmarkTableSchema.ColumnType;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;

/** TPC-H's lineitem at scale factor 1, from Trino's generator, with three usual indexes. */
final class TpchLineItemDataset {
  private static final String INDEXES =
      """
      {"invertedIndexColumns": ["shipmode"], "createInvertedIndexDuringSegmentGeneration": true,
       "rangeIndexColumns": ["shipdate"], "bloomFilterColumns": ["orderkey"],
       "nullHandlingEnabled": true}
      """;

  /** With doubles for the four amounts. */
  static final BenchmarkTableSchema TABLE_SCHEMA =
      new BenchmarkTableSchema(columns(ColumnType.DOUBLE), INDEXES);

  /** With decimals for them, as TPC-H has. */
  static final BenchmarkTableSchema DECIMAL_SCHEMA =
      new BenchmarkTableSchema(columns(ColumnType.DECIMAL), INDEXES);

  private TpchLineItemDataset() {}

  /** Writes one part of the six million rows. Parts are numbered from 1. */
  static Path write(Path file, int part, int parts) throws IOException {
    return TABLE_SCHEMA.write(
        file, new LineItemGenerator(1, part, parts), (item, row) -> fill(item, item.getTax(), row));
  }

  /** The first million rows. */
  static Iterable<LineItem> firstMillion() {
    return new LineItemGenerator(1, 1, 6);
  }

  static Path writeWithDecimals(Path file) throws IOException {
    return DECIMAL_SCHEMA.write(file, firstMillion(), TpchLineItemDataset::fillWithDecimals);
  }

  private static Map<String, ColumnType> columns(ColumnType amount) {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    List.of("orderkey", "partkey", "suppkey").forEach(name -> columns.put(name, ColumnType.LONG));
    columns.put("linenumber", ColumnType.INT);
    List.of("quantity", "extendedprice", "discount", "tax")
        .forEach(name -> columns.put(name, amount));
    List.of("returnflag", "linestatus").forEach(name -> columns.put(name, ColumnType.STRING));
    List.of("shipdate", "commitdate", "receiptdate")
        .forEach(name -> columns.put(name, ColumnType.DATE));
    List.of("shipinstruct", "shipmode", "comment")
        .forEach(name -> columns.put(name, ColumnType.STRING));
    return columns;
  }

  /** Fills a row with an item's values, and with this tax in place of its own. */
  static void fill(LineItem item, double tax, Group row) {
    fillAllButAmounts(item, row);
    row.append("quantity", (double) item.getQuantity())
        .append("extendedprice", item.getExtendedPrice())
        .append("discount", item.getDiscount())
        .append("tax", tax);
  }

  static void fillWithDecimals(LineItem item, Group row) {
    fillAllButAmounts(item, row);
    row.append("quantity", item.getQuantity() * 100)
        .append("extendedprice", item.getExtendedPriceInCents())
        .append("discount", item.getDiscountPercent())
        .append("tax", item.getTaxPercent());
  }

  private static void fillAllButAmounts(LineItem item, Group row) {
    row.append("orderkey", item.getOrderKey())
        .append("partkey", item.getPartKey())
        .append("suppkey", item.getSupplierKey())
        .append("linenumber", item.getLineNumber())
        .append("returnflag", item.getReturnFlag())
        .append("linestatus", item.getStatus())
        .append("shipdate", item.getShipDate())
        .append("commitdate", item.getCommitDate())
        .append("receiptdate", item.getReceiptDate())
        .append("shipinstruct", item.getShipInstructions())
        .append("shipmode", item.getShipMode())
        .append("comment", item.getComment());
  }
}
