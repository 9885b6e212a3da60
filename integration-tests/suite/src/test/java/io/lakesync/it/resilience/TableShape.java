package io.lakesync.it.resilience;

import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * A Delta table of one Parquet file, with ids that count up from 0 and perhaps a note in JSON.
 *
 * @param noteBytes each note's length; 0 for a table of ids alone
 * @param noiseBytes about how much of each note does not compress
 */
record TableShape(
    String name, int rows, int rowGroups, int distinctNotes, int noteBytes, int noiseBytes) {
  private static final MessageType STORED =
      MessageTypeParser.parseMessageType(
          "message row { optional int64 id; optional binary note (STRING); }");

  /** Anything from very many short rows to a few long ones, with this many bytes of notes. */
  static TableShape random(SplittableRandom random, int bytes) {
    int noteBytes = 64 << random.nextInt(8);
    int rows = bytes / noteBytes;
    return new TableShape(
        "random",
        rows,
        random.nextBoolean() ? 1 : random.nextInt(2, 30),
        random.nextInt(3) > 0 ? rows : random.nextInt(1, rows),
        noteBytes,
        random.nextInt(noteBytes / 8));
  }

  /** Writes the table, and returns a mirror of it with default settings. */
  TableDefinition write() throws IOException {
    Path folder = Checkout.folder("delta");
    KernelLog log =
        new KernelLog(
            folder, new StructType().add("id", LongType.LONG).add("note", StringType.STRING));
    Path file = folder.resolve("rows.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(STORED)
            // Only version 2 stores a sequence in next to no bytes.
            .withWriterVersion(
                noteBytes == 0 ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .withRowGroupSize(Long.MAX_VALUE)
            .withRowGroupRowCountLimit((rows + rowGroups - 1) / rowGroups)
            .build()) {
      for (long id = 0; id < rows; id++) {
        Group row = new SimpleGroup(STORED).append("id", id);
        writer.write(noteBytes == 0 ? row : row.append("note", note(id)));
      }
    }
    log.commit(List.of(KernelLog.Entry.of(file)), List.of());
    System.out.printf("%s is a file of %,d bytes.%n", this, file.toFile().length());
    TableDefinition ids =
        TableDefinition.of("delta", folder.toString(), List.of()).column("id", "LONG");
    return noteBytes == 0 ? ids : ids.column("note", "STRING");
  }

  /** The count of the rows, and the sum of their ids. */
  Checksum checksum() {
    return new Checksum(
        List.of(BigDecimal.valueOf(rows), BigDecimal.valueOf(rows * (rows - 1L) / 2)));
  }

  String note(long id) {
    long number = id % distinctNotes;
    byte[] noise = new byte[noiseBytes];
    new SplittableRandom(number).nextBytes(noise);
    String start =
        "{\"key\":\""
            + Base64.getEncoder().encodeToString(noise)
            + "\",\"n\":"
            + number
            + ",\"a\":\"";
    return start + "x".repeat(Math.max(0, noteBytes - start.length() - 2)) + "\"}";
  }
}
