package io.lakesync.core.mask;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.roaringbitmap.RoaringBitmap;

/**
 * The file that lists the rows which a masked segment hides, by their numbers in the base's {@link
 * RowMap}. It is all that the segment's archive holds. On a server it lies beside the base's files.
 */
public final class MaskFile {
  public static final String NAME = "lakesync.mask";

  private MaskFile() {}

  /** Puts it in a segment's folder, whole or not at all. */
  public static void write(Path segment, RoaringBitmap rows) throws IOException {
    Path partial = Files.write(segment.resolve(NAME + ".partial"), BitmapBytes.of(rows));
    Files.move(partial, segment.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
  }

  public static boolean isIn(Path segment) {
    return Files.exists(segment.resolve(NAME));
  }

  public static RoaringBitmap readRows(Path segment) throws IOException {
    return BitmapBytes.read(Files.readAllBytes(segment.resolve(NAME)));
  }

  /** Pinot's ids of the hidden documents. The folder must have the base's files too. */
  public static RoaringBitmap readDocuments(Path segment) throws IOException {
    return SortOrderFile.documentsOf(segment, readRows(segment));
  }
}
