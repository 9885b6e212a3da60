package io.lakesync.executor.rows;

import io.lakesync.core.segment.StoredValueConverter;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * The rows of all partitions in one local file, so that the source is read once and the partitions
 * are then built in turn. Each batch in the file ends with the place of its partition's previous
 * one, so the heap holds neither a buffer nor an index for each partition.
 */
public final class PartitionedRowSpool implements AutoCloseable {
  private static final int BUFFER = 1 << 16;

  private final Path file;
  private final NumberedBatchCodec codec;
  private final CountingOutputStream position;
  private final DataOutputStream out;
  private final Map<Integer, Place> lastBatches = new HashMap<>();

  private record Place(long start, int length) {
    static final Place NONE = new Place(0, 0);
  }

  /** The converters are those of the batches that will be added. */
  public PartitionedRowSpool(Path file, List<StoredValueConverter> converters) throws IOException {
    this.file = file;
    this.codec = new NumberedBatchCodec(converters);
    this.position =
        new CountingOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER));
    this.out = new DataOutputStream(position);
  }

  /** The converters of the batches that come back. */
  public List<StoredValueConverter> converters() {
    return codec.convertersAfterReading();
  }

  public void add(NumberedBatch rows, int partition) {
    try {
      long start = position.getByteCount();
      codec.write(rows, out);
      int length = Math.toIntExact(position.getByteCount() - start);
      Place previous = lastBatches.getOrDefault(partition, Place.NONE);
      out.writeLong(previous.start());
      out.writeInt(previous.length());
      lastBatches.put(partition, new Place(start, length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hands over one partition's batches, in the order of their adding. */
  public void forEach(int partition, Consumer<NumberedBatch> sink) throws IOException {
    out.flush();
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      Deque<Place> batches = new ArrayDeque<>();
      for (Place place = lastBatches.getOrDefault(partition, Place.NONE); place.length() > 0; ) {
        batches.push(place);
        DataInputStream link = read(in, place.start() + place.length(), Long.BYTES + Integer.BYTES);
        place = new Place(link.readLong(), link.readInt());
      }
      for (Place place : batches) {
        sink.accept(codec.read(read(in, place.start(), place.length())));
      }
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private static DataInputStream read(RandomAccessFile in, long start, int length)
      throws IOException {
    byte[] bytes = new byte[length];
    in.seek(start);
    in.readFully(bytes);
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }
}
