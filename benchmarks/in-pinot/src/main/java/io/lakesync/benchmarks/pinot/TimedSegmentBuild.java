package io.lakesync.benchmarks.pinot;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.OperatingSystemMXBean;
import io.lakesync.executor.task.ColumnarOrRowSegmentBuilder;
import io.lakesync.executor.task.SegmentArchiver;
import io.lakesync.lake.api.Part;
import io.lakesync.pinot.PinotJson;
import io.lakesync.testing.builders.BuildJob;
import java.io.File;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.utils.TarGzCompressionUtils;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.RecordReader;

/** Builds and packs a segment from one Parquet file repeatedly, and prints what each round cost. */
public final class TimedSegmentBuild {
  private static final OperatingSystemMXBean PROCESS =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private static final CompilationMXBean COMPILER = ManagementFactory.getCompilationMXBean();
  private static final AtomicLong PEAK_HEAP = new AtomicLong();

  /** Stock is slow, so it warms up on this share of the rows. */
  private static final double STOCK_WARM_UP_SHARE = 0.1;

  private TimedSegmentBuild() {}

  /**
   * Takes {@code stock} or {@code ours}, the job's folder, its data file, the rounds that warm up,
   * the rounds after those, and whether this Pinot is a current one.
   */
  public static void main(String[] arguments) throws Exception {
    boolean stock = arguments[0].equals("stock");
    Path jobFolder = Path.of(arguments[1]);
    BuildJob job = BuildJob.read(jobFolder);
    int warmUps = Integer.parseInt(arguments[3]);
    int rounds = warmUps + Integer.parseInt(arguments[4]);
    boolean current = Boolean.parseBoolean(arguments[5]);
    watchHeap();
    for (int round = 0; round < rounds; round++) {
      Path folder = Files.createTempDirectory("round");
      RecordReader rows =
          new StockParquetRecordReader(jobFolder, round < warmUps ? STOCK_WARM_UP_SHARE : 1);
      double cpu = cpuSeconds(stock);
      long wall = System.nanoTime();
      Path segment =
          stock ? stock(job, rows, arguments[2], folder, current) : ours(job, folder, current);
      Map<String, Object> report = new TreeMap<>();
      report.put("cpu", cpuSeconds(stock) - cpu);
      report.put("wall", (System.nanoTime() - wall) / 1e9);
      report.put("heap", PEAK_HEAP.get());
      report.put("packed", Files.size(archiveOf(segment)));
      report.put("rows", new SegmentMetadataImpl(segment.toFile()).getTotalDocs());
      report.put("columns", columns(job, segment));
      report.put("indexes", indexes(segment));
      System.out.println("round " + PinotJson.toJson(report));
      FileUtils.deleteDirectory(folder.toFile());
    }
    System.exit(0);
  }

  /** Stock is not charged for the JIT compiler, which its short warm-up leaves with work to do. */
  private static double cpuSeconds(boolean stock) {
    return PROCESS.getProcessCpuTime() / 1e9
        - (stock ? COMPILER.getTotalCompilationTime() / 1e3 : 0);
  }

  private static Path ours(BuildJob job, Path folder, boolean zstd) throws Exception {
    ColumnarOrRowSegmentBuilder builders =
        new ColumnarOrRowSegmentBuilder(job.plan(), job.table(), false);
    Path segment = job.build(builders::build, Part.WHOLE, folder.resolve("out"));
    SegmentArchiver.pack(segment, zstd);
    return segment;
  }

  /** The steps of {@code SegmentGenerationAndPushTask}, between its download and its push. */
  private static Path stock(
      BuildJob job, RecordReader rows, String file, Path folder, boolean current) throws Exception {
    SegmentGeneratorConfig config = new SegmentGeneratorConfig(job.table(), job.schema());
    config.setOutDir(folder.toString());
    config.setSegmentName("segment");
    rows.init(new File(file), /* fieldsToRead= */ null, /* recordReaderConfig= */ null);
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(config, rows);
    driver.build();
    Path segment = driver.getOutputDirectory().toPath();
    File archive = archiveOf(segment).toFile();
    if (current) {
      Class.forName("org.apache.pinot.common.utils.TarCompressionUtils")
          .getMethod("createCompressedTarFile", File.class, File.class)
          .invoke(null, segment.toFile(), archive);
    } else {
      TarGzCompressionUtils.createTarGzFile(segment.toFile(), archive);
    }
    return segment;
  }

  private static Path archiveOf(Path segment) {
    return segment.resolveSibling(segment.getFileName() + ".tar.gz");
  }

  /** Summarizes each column, to check that both sides built the same data. */
  private static Map<String, String> columns(BuildJob job, Path segment) throws Exception {
    SegmentMetadataImpl metadata = new SegmentMetadataImpl(segment.toFile());
    Map<String, String> columns = new TreeMap<>();
    for (FieldSpec field : job.schema().getAllFieldSpecs()) {
      ColumnMetadata column = metadata.getColumnMetadataFor(field.getName());
      columns.put(
          field.getName(),
          "%s rows, %s values from %s to %s"
              .formatted(
                  column.getTotalDocs(),
                  column.getCardinality(),
                  withoutTrailingZeros(column.getMinValue()),
                  withoutTrailingZeros(column.getMaxValue())));
    }
    return columns;
  }

  /** Pinot 1.x strips them as it ingests. */
  private static Object withoutTrailingZeros(Object value) {
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }

  private static List<String> indexes(Path segment) throws IOException {
    return Files.readAllLines(segment.resolve("v3/index_map")).stream()
        .filter(line -> line.contains(".size"))
        .map(line -> line.substring(0, line.indexOf(".size")))
        .sorted()
        .toList();
  }

  /** Records the peak heap in use after a garbage collection. */
  private static void watchHeap() {
    List<String> heap =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .toList();
    for (Object collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener(
              (event, nothing) -> {
                long used =
                    GarbageCollectionNotificationInfo.from((CompositeData) event.getUserData())
                        .getGcInfo()
                        .getMemoryUsageAfterGc()
                        .entrySet()
                        .stream()
                        .filter(pool -> heap.contains(pool.getKey()))
                        .mapToLong(pool -> pool.getValue().getUsed())
                        .sum();
                PEAK_HEAP.accumulateAndGet(used, Math::max);
              },
              null,
              null);
    }
  }
}
