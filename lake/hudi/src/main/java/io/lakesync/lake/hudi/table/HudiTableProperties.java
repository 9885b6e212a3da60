package io.lakesync.lake.hudi.table;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hudi.common.table.HoodieTableConfig;

/** The table's {@code hoodie.properties}. */
public record HudiTableProperties(HoodieTableConfig config) {
  private static final String FILE = HudiTableFolder.METADATA + "/hoodie.properties";
  private static final int OLDEST_VERSION = 5;
  private static final int NEWEST_VERSION = 9;
  private static final int FIRST_VERSION_OF_HUDI_1 = 8;

  /** Reads the properties, and refuses a table that LakeSync cannot read. */
  public static HudiTableProperties load(HudiTableFolder folder) throws IOException {
    Optional<HudiTableProperties> properties = find(folder);
    if (properties.isEmpty()) {
      // Unlike opening a file, this check fails with its own error if the bucket is missing.
      throw new ReadRefusedException(
          folder.exists(HudiTableFolder.METADATA)
              ? FILE + " is missing or damaged. Restore it."
              : "there is no Hudi table here, as it has no .hoodie folder. Check the URI.");
    }
    properties.get().refuseWhatCannotBeRead();
    return properties.get();
  }

  public static Optional<HudiTableProperties> find(HudiTableFolder folder) throws IOException {
    // While a writer replaces the file, only its backup is complete.
    for (String file : List.of(FILE, FILE + ".backup", FILE)) {
      Optional<Properties> whole = readIfWhole(folder, file);
      if (whole.isPresent()) {
        HoodieTableConfig config = new HoodieTableConfig();
        config.setAll(whole.get());
        return Optional.of(new HudiTableProperties(config));
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the table version is from before Hudi 1. Writers then append to log files, and instants
   * have no completion time.
   */
  public boolean beforeHudi1() {
    return version() < FIRST_VERSION_OF_HUDI_1;
  }

  /**
   * Whether Hudi 0.x created the table. Hudi 1 can write the older table versions too, but then
   * records a property that 0.x does not have.
   */
  public boolean createdByHudi0() {
    return beforeHudi1() && !config.contains(HoodieTableConfig.TIMELINE_HISTORY_PATH.key());
  }

  public String timelineFolder() {
    return beforeHudi1()
        ? HudiTableFolder.METADATA
        : HudiTableFolder.METADATA + "/" + config.getTimelinePath();
  }

  /** The folder of the archived timeline. */
  public String archiveFolder() {
    return timelineFolder()
        + "/"
        + (beforeHudi1() ? config.getArchivelogFolder() : config.getTimelineHistoryPath());
  }

  public List<String> partitionColumns() {
    return List.of(config.getPartitionFields().orElse(new String[0]));
  }

  /**
   * The key generator's class, or else Hudi 1's short name for it. Empty if the table records
   * neither.
   */
  public String keyGenerator() {
    return property(
        "hoodie.table.keygenerator.class", property("hoodie.table.keygenerator.type", ""));
  }

  private int version() {
    return Integer.parseInt(property("hoodie.table.version", "0"));
  }

  private String property(String key, String fallback) {
    return config.getProps().getProperty(key, fallback);
  }

  private static Optional<Properties> readIfWhole(HudiTableFolder folder, String file)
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
      throw new ReadRefusedException(
          "it has Hudi table version %s, and LakeSync reads versions %s to %s. Upgrade %s."
              .formatted(
                  version(),
                  OLDEST_VERSION,
                  NEWEST_VERSION,
                  version() < OLDEST_VERSION ? "the table with Hudi 0.12 or newer" : "LakeSync"));
    }
    BaseFileFormat.named(property(HoodieTableConfig.BASE_FILE_FORMAT.key(), "PARQUET"));
    if (config.getBootstrapBasePath().isPresent()) {
      throw new ReadRefusedException(
          "it is a bootstrap table, whose rows are partly in another folder. Copy the rows into a"
              + " new Hudi table, and mirror that.");
    }
    String format = property("hoodie.table.format", "native");
    if (!format.equalsIgnoreCase("native")) {
      throw new ReadRefusedException(
          "its timeline is kept by the table format plugin \"%s\". Mirror a native Hudi table."
              .formatted(format));
    }
  }
}
