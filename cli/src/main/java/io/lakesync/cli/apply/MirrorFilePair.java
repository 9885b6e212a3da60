package io.lakesync.cli.apply;

import static io.lakesync.cli.mirror.DerivedSchemaAndConfig.CONFIG_FILE_ENDING;
import static io.lakesync.cli.mirror.DerivedSchemaAndConfig.SCHEMA_FILE_ENDING;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One mirror's two files in a folder: {@code NAME.schema.json} and {@code NAME.table.json}. */
record MirrorFilePair(Path folder, String table) {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** The pairs of which the folder has at least one file, by name. Hidden files do not count. */
  static List<MirrorFilePair> listIn(Path folder) {
    try (Stream<Path> listing = Files.list(folder)) {
      List<MirrorFilePair> pairs =
          listing
              .map(file -> file.getFileName().toString())
              .filter(name -> !name.startsWith("."))
              .flatMap(MirrorFilePair::withoutEnding)
              .distinct()
              .sorted()
              .map(table -> new MirrorFilePair(folder, table))
              .toList();
      if (pairs.isEmpty()) {
        throw new Refusal(
            "%s has no file named *%s. Give the folder that lakesync init --out wrote."
                .formatted(folder, CONFIG_FILE_ENDING));
      }
      return pairs;
    } catch (IOException e) {
      throw new Refusal("Cannot list " + folder + ". Give a folder that you can read.", e);
    }
  }

  /** Reads both files, and checks that they define the mirror that they are named for. */
  SchemaAndTableConfig read() {
    Path schemaFile = folder.resolve(table + SCHEMA_FILE_ENDING);
    Path configFile = folder.resolve(table + CONFIG_FILE_ENDING);
    SchemaAndTableConfig files = new SchemaAndTableConfig(parse(schemaFile), parse(configFile));
    requireName(schemaFile, "schemaName", files.schema().path("schemaName").asText());
    requireName(configFile, "tableName", files.config().path("tableName").asText());
    requireName(
        configFile, "schemaName", files.config().at("/segmentsConfig/schemaName").asText(table));
    if (files.taskType().isEmpty()
        || !files.config().path("tableType").asText().equalsIgnoreCase("OFFLINE")) {
      throw new Refusal(
          configFile + " defines no mirror, which is an OFFLINE table with a LakeSync task entry.");
    }
    return files;
  }

  private void requireName(Path file, String key, String name) {
    if (name.isBlank() || !new PinotTableName(name).text().equals(table)) {
      throw new Refusal(
          "%s has the %s \"%s\". Make that \"%s\", or rename both files."
              .formatted(file, key, name, table));
    }
  }

  private static Stream<String> withoutEnding(String name) {
    return Stream.of(CONFIG_FILE_ENDING, SCHEMA_FILE_ENDING)
        .filter(name::endsWith)
        .map(ending -> name.substring(0, name.length() - ending.length()));
  }

  private static ObjectNode parse(Path file) {
    try {
      // From bytes, Jackson takes a byte order mark, and UTF-16.
      if (JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode json) {
        return json;
      }
      throw new Refusal(file + " holds no JSON object.");
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      // An unknown token may be a secret that lacks its quotes.
      String problem =
          e.getOriginalMessage()
              .replaceFirst("(?s)^Unrecognized token.*", "Text needs double quotes")
              .replaceFirst("(?s)^Trailing token.*", "There is more after the closing brace")
              .replaceFirst("(?s) \\((for \\w+ starting|start marker) at.*", "");
      throw new Refusal(
          "%s is not valid JSON%s: %s."
              .formatted(
                  file,
                  at == null
                      ? ""
                      : " at line %s, column %s".formatted(at.getLineNr(), at.getColumnNr()),
                  problem),
          e);
    } catch (NoSuchFileException e) {
      throw new Refusal(file + " is missing. A mirror needs both of its files.", e);
    } catch (IOException e) {
      throw new Refusal("Cannot read " + file + ". Check its permissions.", e);
    }
  }
}
