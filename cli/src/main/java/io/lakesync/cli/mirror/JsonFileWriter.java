package io.lakesync.cli.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a set of JSON files, all or none, and never overwrites a file. */
final class JsonFileWriter {
  private JsonFileWriter() {}

  static List<Path> write(Path folder, Map<String, JsonNode> contents) {
    for (String name : contents.keySet()) {
      if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        throw new Refusal(
            folder.resolve(name) + " already exists. Remove it, or choose another --out folder.");
      }
    }
    List<Path> written = new ArrayList<>();
    try {
      Files.createDirectories(folder);
      for (Map.Entry<String, JsonNode> content : new TreeMap<>(contents).entrySet()) {
        Path file = Files.createFile(folder.resolve(content.getKey()));
        written.add(file);
        Files.writeString(
            file, content.getValue().toPrettyString() + "\n", StandardOpenOption.WRITE);
      }
      return written;
    } catch (IOException e) {
      written.forEach(file -> file.toFile().delete());
      throw new Refusal(
          "Cannot write to " + folder + ". Give --out a folder that you can write to.", e);
    }
  }
}
