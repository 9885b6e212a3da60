package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts written columns together as a segment of Pinot's format 3. */
public final class SegmentFilesWriter {
  /** Each index in the segment's one data file starts with this. */
  private static final long BUFFER_MARK = 0xdeadbeefdeafbeadL;

  private SegmentFilesWriter() {}

  /**
   * Writes the segment's folder, and deletes the columns' files.
   *
   * @param about the metadata that is not about one column
   */
  public static void write(
      Path segment, Map<String, String> about, List<WrittenColumnFiles> columns)
      throws IOException {
    Path folder = Files.createDirectories(segment.resolve("v3"));
    SegmentPropertiesFileWriter.write(
        folder.resolve("index_map"), concatenate(columns, folder.resolve("columns.psf")));
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put("segment.index.version", "v3");
    metadata.put("segment.padding.character", "\0");
    metadata.putAll(about);
    for (WrittenColumnFiles column : columns) {
      column
          .metadata()
          .forEach(
              (key, value) ->
                  metadata.put(SegmentPropertiesFileWriter.columnKey(column.name(), key), value));
    }
    SegmentPropertiesFileWriter.write(folder.resolve("metadata.properties"), metadata);
  }

  /**
   * Keeps the columns' order, so that a task that is run twice makes the same bytes.
   *
   * @return where each index lies in the file
   */
  private static Map<String, String> concatenate(List<WrittenColumnFiles> columns, Path file)
      throws IOException {
    Map<String, String> places = new LinkedHashMap<>();
    try (FileChannel all =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      for (WrittenColumnFiles column : columns) {
        for (Map.Entry<String, Path> index : column.indexes().entrySet()) {
          long start = all.position();
          append(index.getValue(), all);
          String key = column.name() + "." + index.getKey();
          places.put(key + ".startOffset", Long.toString(start));
          places.put(key + ".size", Long.toString(all.position() - start));
        }
      }
    }
    return places;
  }

  private static void append(Path buffer, FileChannel all) throws IOException {
    ByteBuffer mark = ByteBuffer.allocate(Long.BYTES).putLong(0, BUFFER_MARK);
    while (mark.hasRemaining()) {
      all.write(mark);
    }
    try (FileChannel file = FileChannel.open(buffer)) {
      long done = 0;
      while (done < file.size()) {
        done += file.transferTo(done, file.size() - done, all);
      }
    }
    Files.delete(buffer);
  }
}
