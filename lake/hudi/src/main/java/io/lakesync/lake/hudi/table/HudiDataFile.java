package io.lakesync.lake.hudi.table;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hudi.common.model.HoodieLogFile;
import org.apache.hudi.storage.StoragePath;

/**
 * A base file or a log file, with what its name says about it.
 *
 * @param instant the write that created the file. Before Hudi 1, a log file has the instant of its
 *     file slice's base file instead
 */
public record HudiDataFile(FileGroup group, String name, String instant, boolean log) {
  private static final Pattern BASE = Pattern.compile("([^._][^_]*)_[^_]+_(\\d+)\\.[a-z]+");
  private static final Pattern LOG = Pattern.compile("\\.([^_]+)_(\\d+)\\.log\\.\\d+(_[-\\d]+)?");

  /** The order in which a file slice's log files are applied. */
  public static final Comparator<HudiDataFile> LOG_ORDER =
      Comparator.comparing(
          file -> new HoodieLogFile(new StoragePath(file.name)),
          HoodieLogFile.getLogFileComparator());

  /** A file group: the successive versions of one set of rows. */
  public record FileGroup(String partition, String fileId) {
    /** A text that no other file group of the table has. */
    public String key() {
      return HudiTableFolder.join(partition, fileId);
    }
  }

  /**
   * Parses a file's name. Empty if it is neither a base file nor a log file, such as a checksum or
   * a change-data log.
   */
  public static Optional<HudiDataFile> parse(String partition, String name) {
    boolean log = name.startsWith(".");
    Matcher parts = (log ? LOG : BASE).matcher(name);
    return parts.matches()
        ? Optional.of(
            new HudiDataFile(new FileGroup(partition, parts.group(1)), name, parts.group(2), log))
        : Optional.empty();
  }

  public static Optional<HudiDataFile> parse(String path) {
    int slash = path.lastIndexOf('/');
    return parse(path.substring(0, Math.max(slash, 0)), path.substring(slash + 1));
  }

  public String path() {
    return HudiTableFolder.join(group.partition(), name);
  }
}
