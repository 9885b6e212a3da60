package io.lakesync.it.builders;

import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.KernelLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.roaringbitmap.RoaringBitmap;

/** A Delta table of random types, values, encodings and deletes, with a unique "id". */
final class RandomTable {
  private static final List<CompressionCodecName> CODECS =
      List.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.GZIP,
          CompressionCodecName.ZSTD,
          CompressionCodecName.LZ4_RAW);

  final Path folder = Checkout.folder("random");
  final List<Source> columns = new ArrayList<>();
  final Set<Long> liveIds = new TreeSet<>();

  private final Random random;
  private long nextId;

  /** A column, with how many different values it has at most and how many of them are null. */
  record Source(String name, SourceColumnKind kind, int values, double nulls) {}

  RandomTable(long seed) {
    random = new Random(seed);
    StructType type = new StructType().add("id", LongType.LONG).add("part", StringType.STRING);
    for (int i = random.nextInt(3, 9); i > 0; i--) {
      Source column =
          new Source(
              "c" + i,
              pick(random, SourceColumnKind.ALL),
              pick(random, List.of(1, 3, 40, 400, 1 << 30, 1 << 30)),
              pick(random, List.of(0.0, 0.0, 0.2, 0.2, 0.9, 1.0)));
      columns.add(column);
      type = type.add(column.name(), column.kind().type());
    }
    List<KernelLog.Entry> files = Stream.generate(this::file).limit(random.nextInt(1, 4)).toList();
    new KernelLog(folder, type, "part").commit(files, List.of());
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private KernelLog.Entry file() {
    int rows = random.nextInt(25) == 0 ? 9000 : pick(random, List.of(1, 7, 100, 700));
    double deletes = pick(random, List.of(0.0, 0.0, 0.0, 0.1, 0.1, 0.9, 1.0));
    // A file that was written before a column was added lacks it.
    List<Source> stored = columns.stream().filter(column -> random.nextInt(15) > 0).toList();
    MessageType schema =
        MessageTypeParser.parseMessageType(
            stored.stream()
                .map(column -> column.kind().stored().formatted(column.name()))
                .collect(Collectors.joining(" ", "message row { required int64 id; ", " }")));
    Path file = folder.resolve(nextId + ".parquet");
    RoaringBitmap deleted = new RoaringBitmap();
    try (ParquetWriter<Group> writer = writer(file, schema)) {
      for (int position = 0; position < rows; position++) {
        if (random.nextDouble() < deletes) {
          deleted.add(position);
        } else {
          liveIds.add(nextId);
        }
        writer.write(row(schema, stored));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> partition = Map.of("part", pick(random, List.of("", "a", "😀", "\uFFFF")));
    return new KernelLog.Entry(
        file.getFileName().toString(), file.toFile().length(), partition, deleted);
  }

  private Group row(MessageType schema, List<Source> stored) {
    Group row = new SimpleGroup(schema).append("id", nextId++);
    for (Source column : stored) {
      if (random.nextDouble() >= column.nulls()) {
        long value =
            new SplittableRandom(random.nextInt(column.values()) + 31L * column.name().hashCode())
                .nextLong();
        column.kind().filler().add(row, column.name(), new Random(value));
      }
    }
    return row;
  }

  /** Version 2 brings the delta encodings, and a small dictionary page a change in mid-column. */
  private ParquetWriter<Group> writer(Path file, MessageType schema) throws IOException {
    return ExampleParquetWriter.builder(new LocalOutputFile(file))
        .withType(schema)
        .withWriterVersion(pick(random, List.of(WriterVersion.values())))
        .withCompressionCodec(pick(random, CODECS))
        .withDictionaryEncoding(random.nextInt(3) > 0)
        .withDictionaryPageSize(pick(random, List.of(200, 1 << 20, 1 << 20)))
        .withByteStreamSplitEncoding(random.nextBoolean())
        .withPageRowCountLimit(pick(random, List.of(33, 20_000)))
        .withRowGroupRowCountLimit(pick(random, List.of(250, 1 << 20)))
        .build();
  }
}
