package io.lakesync.benchmarks;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.KernelLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** The tables that {@link IngestBenchmark} builds, each of one Parquet file. */
enum IngestShape {
  LINEITEM,
  EVENTS,
  /** Lineitem, less the 5% of its rows that a deletion vector removes. */
  DELETES,
  TRANSFORMS;

  private static final int EVENT_ROWS = 200_000;
  private static final int LINEITEM_ROWS = 1_000_000;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The Parquet file. It takes longer to write than to ingest, so it is kept for later runs. */
  Path dataFile() throws IOException {
    if (this == DELETES) {
      return LINEITEM.dataFile();
    }
    Path folder = Files.createDirectories(Checkout.ROOT.resolve("benchmarks/driver/target/ingest"));
    Path kept = folder.resolve(word() + ".parquet");
    if (!Files.exists(kept)) {
      Path file = Checkout.folder(word()).resolve("data.parquet");
      Files.move(
          switch (this) {
            case EVENTS -> WideEventsDataset.write(file, EVENT_ROWS);
            case TRANSFORMS -> TransformedLineItemDataset.write(file);
            default -> TpchLineItemDataset.writeWithDecimals(file);
          },
          kept);
    }
    return kept;
  }

  /** Makes a Delta table of the file, and returns the folder of a job that builds its segment. */
  Path writeJob() throws IOException {
    Path table = Checkout.folder(word());
    Path file = Files.copy(dataFile(), table.resolve("data.parquet"));
    BitSet deleted = new BitSet();
    if (this == DELETES) {
      Random random = new Random(1);
      IntStream.range(0, LINEITEM_ROWS)
          .filter(row -> random.nextInt(20) == 0)
          .forEach(deleted::set);
    }
    KernelLog.Entry entry =
        KernelLog.Entry.of(file).without(RoaringBitmap.bitmapOf(deleted.stream().toArray()));
    new KernelLog(table, schema().delta()).commit(List.of(entry), List.of());
    Path job =
        PinotClasspathLauncher.job(
            this == TRANSFORMS ? TransformedLineItemDataset.mirror(table) : schema().mirror(table));
    Files.write(job.resolve("deleted"), deleted.toByteArray());
    return job;
  }

  private BenchmarkTableSchema schema() {
    return switch (this) {
      case LINEITEM, DELETES -> TpchLineItemDataset.DECIMAL_SCHEMA;
      case EVENTS -> WideEventsDataset.TABLE_SCHEMA;
      case TRANSFORMS -> TransformedLineItemDataset.TABLE_SCHEMA;
    };
  }
}
