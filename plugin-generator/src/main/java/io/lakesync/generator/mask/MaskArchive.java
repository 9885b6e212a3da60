package io.lakesync.generator.mask;

import io.lakesync.core.mask.BitmapBytes;
import io.lakesync.core.mask.MaskFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A masked segment as the deep store has it: a folder with only a {@link MaskFile}. It lacks a
 * segment's metadata, so a server without masks cannot load it.
 */
final class MaskArchive {
  private MaskArchive() {}

  static byte[] pack(String segment, RoaringBitmap rows) throws IOException {
    byte[] mask = BitmapBytes.of(rows);
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(archive))) {
      tar.putArchiveEntry(new TarArchiveEntry(segment + "/"));
      tar.closeArchiveEntry();
      TarArchiveEntry file = new TarArchiveEntry(segment + "/" + MaskFile.NAME);
      file.setSize(mask.length);
      tar.putArchiveEntry(file);
      tar.write(mask);
      tar.closeArchiveEntry();
    }
    return archive.toByteArray();
  }

  static RoaringBitmap unpack(byte[] archive) throws IOException {
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(archive)))) {
      tar.getNextTarEntry();
      tar.getNextTarEntry();
      return BitmapBytes.read(tar.readAllBytes());
    }
  }
}
