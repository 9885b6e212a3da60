package io.lakesync.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts new mirrors in a local folder, as two JSON files each, for {@code --out}. */
public record FolderDestination(Path folder) implements MirrorDestination {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public List<JsonNode> tableConfigsBeside(PinotTableName table) {
    List<JsonNode> configs = new ArrayList<>();
    for (Path file : configFiles()) {
      try {
        configs.add(JSON.readTree(file.toFile()));
      } catch (IOException e) {
        throw new Refusal(file + " cannot be read as JSON. Correct it, or remove it.", e);
      }
    }
    return configs;
  }

  @Override
  public Optional<ControllerClient> cluster() {
    return Optional.empty();
  }

  /** Ignores letter case, as Pinot will when it is given the files. */
  @Override
  public void requireFree(PinotTableName table) {
    String name = table.text() + DerivedSchemaAndConfig.CONFIG_FILE_ENDING;
    for (Path file : configFiles()) {
      if (file.getFileName().toString().equalsIgnoreCase(name)) {
        throw new Refusal(file + " already exists. Remove it, or choose another --out folder.");
      }
    }
  }

  @Override
  public void add(DerivedSchemaAndConfig definition) {
    definition.writeTo(folder);
  }

  private List<Path> configFiles() {
    List<Path> files = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> listing =
          Files.newDirectoryStream(folder, "*" + DerivedSchemaAndConfig.CONFIG_FILE_ENDING)) {
        listing.forEach(files::add);
      } catch (IOException e) {
        throw new Refusal("Cannot list " + folder + ". Give --out a folder that you can read.", e);
      }
    }
    return files;
  }
}
