package io.lakesync.it.sources;

import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Delta table of ids, amounts and notes, written from this JVM. It knows its own checksum without
 * reading anything back.
 */
public final class KernelTable {
  public static final List<String> SUMMED = List.of("id", "amount");
  public static final StructType COLUMNS =
      new StructType()
          .add("id", LongType.LONG)
          .add("amount", LongType.LONG)
          .add("note", StringType.STRING);

  private static final MessageType STORED =
      MessageTypeParser.parseMessageType(
          "message row { optional int64 id; optional int64 amount; optional binary note (STRING);"
              + " }");

  private final Path folder = Checkout.folder("delta");
  private final KernelLog log;
  private final List<DataFile> files = new ArrayList<>();
  private final Set<Path> copied = new HashSet<>();
  private long nextId;

  public KernelTable() {
    this(COLUMNS);
  }

  /** An empty table. Its files have only the usual {@link #COLUMNS}. */
  public KernelTable(StructType columns) {
    log = new KernelLog(folder, columns);
  }

  /** A mirror of the ids and amounts, which reads the local folder. */
  public TableDefinition definition() {
    return definition(folder.toString());
  }

  /** A mirror of the ids and amounts, which reads a copy. */
  public TableDefinition definition(String uri) {
    return TableDefinition.of("delta", uri, List.of())
        .column("id", "LONG")
        .column("amount", "LONG");
  }

  /** The files of the latest version, oldest first. */
  public List<DataFile> files() {
    return List.copyOf(files);
  }

  public Path path(DataFile file) {
    return folder.resolve(file.name());
  }

  /** The checksum of the latest version. */
  public Checksum checksum() {
    return checksumOf(files);
  }

  public static Checksum checksumOf(List<DataFile> files) {
    Supplier<LongStream> ids = () -> files.stream().flatMapToLong(DataFile::ids);
    return new Checksum(
        Stream.of(ids.get().count(), ids.get().sum(), ids.get().map(DataFile::amountOf).sum())
            .map(BigDecimal::valueOf)
            .toList());
  }

  /** Commits new files of this many rows each. */
  public List<DataFile> append(int count, int rows) {
    List<DataFile> added = Stream.generate(() -> write(rows)).limit(count).toList();
    commit(added, List.of());
    return added;
  }

  /** Writes a file of new rows, which no version has yet. */
  public DataFile write(int rows) {
    return write(rows, id -> "note " + id);
  }

  public DataFile write(int rows, LongFunction<String> notes) {
    return write(rows, notes, CompressionCodecName.UNCOMPRESSED, ParquetWriter.DEFAULT_BLOCK_SIZE);
  }

  public DataFile write(
      int rows, LongFunction<String> notes, CompressionCodecName codec, long rowGroupBytes) {
    long firstId = nextId;
    nextId += rows;
    Path file = folder.resolve("part-%s.parquet".formatted(firstId));
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(STORED)
            .withDictionaryEncoding(false)
            .withCompressionCodec(codec)
            .withRowGroupSize(rowGroupBytes)
            .build()) {
      for (long id = firstId; id < nextId; id++) {
        writer.write(
            new SimpleGroup(STORED)
                .append("id", id)
                .append("amount", DataFile.amountOf(id))
                .append("note", notes.apply(id)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new DataFile(
        file.getFileName().toString(), file.toFile().length(), firstId, rows, new RoaringBitmap());
  }

  /** Makes one new version. */
  public void commit(List<DataFile> added, List<DataFile> removed) {
    log.commit(
        added.stream().map(DataFile::entry).toList(),
        removed.stream().map(DataFile::entry).toList());
    files.removeAll(removed);
    files.addAll(added);
  }

  /** Commits files that are in the log alone, for a run that should never get to read them. */
  public void claim(int count, long bytesEach) {
    RoaringBitmap none = new RoaringBitmap();
    log.commit(
        IntStream.range(0, count)
            .mapToObj(i -> new DataFile(i + ".parquet", bytesEach, 0, 0, none).entry())
            .toList(),
        List.of());
  }

  /** Brings a copy on the S3 server up to date: data files first, then the log in its order. */
  public String copyTo(String uri) {
    Checkout.files(folder).stream()
        .filter(file -> !file.getFileName().toString().startsWith("."))
        .filter(file -> copied.add(file) || file.endsWith("_last_checkpoint"))
        .sorted(Comparator.comparing((Path file) -> !file.getParent().equals(folder)))
        .forEachOrdered(
            file ->
                S3Server.shared()
                    .put(
                        uri + "/" + folder.relativize(file),
                        Unchecked.get(() -> Files.readAllBytes(file))));
    return uri;
  }
}
