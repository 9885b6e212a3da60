package io.lakesync.core.mask;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.roaringbitmap.IntConsumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * A file in the folder of every base with a row map, which says where sorting moved each row. For
 * each row of the {@link RowMap} it holds Pinot's document id, as a big-endian int. It is empty if
 * the base has its rows in the order in which they were read. Without it no mask loads, since it
 * could hide the wrong rows.
 */
public final class SortOrderFile {
  private static final String NAME = "lakesync.order";

  /** A file is mapped as one buffer, of at most 2 GB. */
  public static final int MAX_ROWS = Integer.MAX_VALUE / Integer.BYTES;

  private final IntBuffer documents;
  private int nextDocument;

  /** Creates the file in a segment's folder. */
  public SortOrderFile(Path segment, int rows) throws IOException {
    try (FileChannel file =
        FileChannel.open(
            segment.resolve(NAME),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      documents =
          file.map(FileChannel.MapMode.READ_WRITE, 0, (long) rows * Integer.BYTES).asIntBuffer();
    }
  }

  /** Creates the file for a segment that is not sorted. */
  public static void writeUnsorted(Path segment) throws IOException {
    Files.createFile(segment.resolve(NAME));
  }

  /** Records that the segment's next document is this row. */
  public void add(int row) {
    documents.put(row, nextDocument++);
  }

  /** The documents of a segment that hold these rows. */
  static RoaringBitmap documentsOf(Path segment, RoaringBitmap rows) throws IOException {
    if (Files.size(segment.resolve(NAME)) == 0) {
      return rows;
    }
    try (FileChannel file = FileChannel.open(segment.resolve(NAME))) {
      IntBuffer documents = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()).asIntBuffer();
      RoaringBitmap found = new RoaringBitmap();
      rows.forEach((IntConsumer) row -> found.add(documents.get(row)));
      return found;
    }
  }
}
