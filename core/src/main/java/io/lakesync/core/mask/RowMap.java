package io.lakesync.core.mask;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.roaringbitmap.FastRankRoaringBitmap;
import org.roaringbitmap.IntConsumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which rows of which source files a base has. With it, a mask is made without the base's files.
 *
 * <p>The base's rows are numbered in the order in which they were read, file after file. A mask
 * lists those numbers, and {@link SortOrderFile} takes them to a sorted segment's documents.
 */
public record RowMap(List<FileRows> files) {
  /**
   * One file's share of the base, or that of one part of a file.
   *
   * @param file the hash of its file id
   * @param deleted the stored rows that were deleted already when the base was built
   * @param kept those of the others that passed the mirror's filters, numbered without the deleted
   */
  public record FileRows(String file, RoaringBitmap deleted, RoaringBitmap kept) {}

  public int rows() {
    return files.stream().mapToInt(file -> file.kept().getCardinality()).sum();
  }

  /**
   * The base's rows that a later snapshot lacks. Empty if that snapshot has a row which was deleted
   * when the base was built, as after a RESTORE.
   *
   * @param remaining the files whose rows the base is still to show
   * @param deleted all the deleted rows of those among them that changed since the earlier mask
   * @param earlier the mask to be replaced, which is still right for the other remaining files
   */
  public Optional<RoaringBitmap> mask(
      Set<String> remaining, Map<String, RoaringBitmap> deleted, RoaringBitmap earlier) {
    RoaringBitmap mask = earlier.clone();
    long first = 0;
    for (FileRows file : files) {
      long end = first + file.kept().getCardinality();
      RoaringBitmap now = deleted.get(file.file());
      if (!remaining.contains(file.file())) {
        mask.add(first, end);
      } else if (now != null) {
        if (!RoaringBitmap.andNot(file.deleted(), now).isEmpty()) {
          return Optional.empty();
        }
        mask.remove(first, end);
        addNewlyDeleted(file, now, (int) first, mask);
      }
      first = end;
    }
    return Optional.of(mask);
  }

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(files.size());
    for (FileRows file : files) {
      out.writeUTF(file.file());
      out.write(BitmapBytes.of(file.deleted()));
      out.write(BitmapBytes.of(file.kept()));
    }
    return bytes.toByteArray();
  }

  public static RowMap fromBytes(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    List<FileRows> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(new FileRows(in.readUTF(), readBitmap(in), readBitmap(in)));
    }
    return new RowMap(files);
  }

  private static RoaringBitmap readBitmap(DataInputStream in) throws IOException {
    RoaringBitmap bitmap = new FastRankRoaringBitmap();
    bitmap.deserialize(in);
    return bitmap;
  }

  private static void addNewlyDeleted(
      FileRows file, RoaringBitmap now, int firstRow, RoaringBitmap mask) {
    IntConsumer add =
        position -> {
          int read = position - file.deleted().rank(position);
          if (file.kept().contains(read)) {
            mask.add(firstRow + file.kept().rank(read) - 1);
          }
        };
    RoaringBitmap.andNot(now, file.deleted()).forEach(add);
  }
}
