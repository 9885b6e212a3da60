package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a segment's text files, {@code metadata.properties} and {@code index_map}. Pinot reads
 * them as Java properties, except that a comma always separates the items of a list.
 */
public final class SegmentPropertiesFileWriter {
  private SegmentPropertiesFileWriter() {}

  /** The key of a column's entry in the metadata. */
  public static String columnKey(String column, String name) {
    return "column." + column + "." + name;
  }

  public static String list(Collection<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  static void write(Path file, Map<String, String> entries) throws IOException {
    Files.write(file, lines(entries).toList(), ISO_8859_1);
  }

  /**
   * Sets entries in a file that Pinot may have written, and keeps its other lines as they are.
   *
   * @param removed the keys to take out
   */
  public static void update(Path file, Map<String, String> entries, Set<String> removed)
      throws IOException {
    List<String> kept = new ArrayList<>();
    for (String line : Files.readAllLines(file, ISO_8859_1)) {
      Properties entry = new Properties();
      // Pinot leaves a key that is not ASCII unescaped, in the JVM's default charset.
      entry.load(new StringReader(new String(line.getBytes(ISO_8859_1), Charset.defaultCharset())));
      if (entry.stringPropertyNames().stream()
          .noneMatch(key -> entries.containsKey(key) || removed.contains(key))) {
        kept.add(line);
      }
    }
    Files.write(file, Stream.concat(kept.stream(), lines(entries)).toList(), ISO_8859_1);
  }

  private static Stream<String> lines(Map<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> escape(entry.getKey(), " =:#!") + " = " + escape(entry.getValue(), " "));
  }

  /** Leaves only printable ASCII, and none of these characters. */
  private static String escape(String text, String special) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || next > '~' || next == '\\' || special.indexOf(next) >= 0) {
        escaped.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(next));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }
}
