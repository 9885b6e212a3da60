package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Refusal;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hudi.common.table.HoodieTableConfig;

/** The table's {@code hoodie.properties}. */
record TableProperties(HoodieTableConfig config) {
  private static final String FILE = TableFolder.METADATA + "/hoodie.properties";
  private static final int OLDEST_VERSION = 5;
  private static final int NEWEST_VERSION = 9;
  private static final int FIRST_VERSION_OF_HUDI_1 = 8;

  /** Refuses a table that cannot be read. */
  static TableProperties load(TableFolder folder) throws IOException {
    Optional<TableProperties> properties = find(folder);
    if (properties.isEmpty()) {
      // Unlike opening a file, this also tells a missing bucket from a missing table.
      throw new Refusal(
          folder.exists(TableFolder.METADATA)
              ? FILE + " is missing or damaged. Restore it."
              : "there is no Hudi table here, as it has no .hoodie folder. Check the URI.");
    }
    properties.get().refuseWhatCannotBeRead();
    return properties.get();
  }

  static Optional<TableProperties> find(TableFolder folder) throws IOException {
    // While a writer replaces the file, its backup stands in.
    for (String file : List.of(FILE, FILE + ".backup", FILE)) {
      Optional<Properties> whole = readIfWhole(folder, file);
      if (whole.isPresent()) {
        HoodieTableConfig config = new HoodieTableConfig();
        config.setAll(whole.get());
        return Optional.of(new TableProperties(config));
      }
    }
    return Optional.empty();
  }

  /** Before Hudi 1, writers append to log files and instants carry no completion time. */
  boolean beforeHudi1() {
    return version() < FIRST_VERSION_OF_HUDI_1;
  }

  /** Hudi 1 can write the older versions too, and then records a setting that 0.x does not know. */
  boolean createdByHudi0() {
    return beforeHudi1() && !config.contains(HoodieTableConfig.TIMELINE_HISTORY_PATH.key());
  }

  String timelineFolder() {
    return beforeHudi1()
        ? TableFolder.METADATA
        : TableFolder.METADATA + "/" + config.getTimelinePath();
  }

  List<String> partitionColumns() {
    return List.of(config.getPartitionFields().orElse(new String[0]));
  }

  /** Its class, or else Hudi 1's name for it; empty if the table records neither. */
  String keyGenerator() {
    return property(
        "hoodie.table.keygenerator.class", property("hoodie.table.keygenerator.type", ""));
  }

  private int version() {
    return Integer.parseInt(property("hoodie.table.version", "0"));
  }

  private String property(String key, String fallback) {
    return config.getProps().getProperty(key, fallback);
  }

  private static Optional<Properties> readIfWhole(TableFolder folder, String file)
      throws IOException {
    Properties properties = new Properties();
    try (InputStream in = folder.open(file)) {
      properties.load(in);
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
    boolean whole =
        properties.containsKey(HoodieTableConfig.NAME.key())
            && (!properties.containsKey(HoodieTableConfig.TABLE_CHECKSUM.key())
                || HoodieTableConfig.validateChecksum(properties));
    return whole ? Optional.of(properties) : Optional.empty();
  }

  private void refuseWhatCannotBeRead() {
    if (version() < OLDEST_VERSION || version() > NEWEST_VERSION) {
      throw new Refusal(
          "it has Hudi table version %s, and LakeSync reads versions %s to %s. Upgrade %s."
              .formatted(
                  version(),
                  OLDEST_VERSION,
                  NEWEST_VERSION,
                  version() < OLDEST_VERSION ? "the table with Hudi 0.12 or newer" : "LakeSync"));
    }
    BaseFormat.named(property(HoodieTableConfig.BASE_FILE_FORMAT.key(), "PARQUET"));
    if (config.getBootstrapBasePath().isPresent()) {
      throw new Refusal(
          "it is a bootstrap table, whose rows are partly in another folder. Copy the rows into a"
              + " new Hudi table, and mirror that.");
    }
    String format = property("hoodie.table.format", "native");
    if (!format.equalsIgnoreCase("native")) {
      throw new Refusal(
          "its timeline is kept by the table format plugin \"%s\". Mirror a native Hudi table."
              .formatted(format));
    }
  }
}
