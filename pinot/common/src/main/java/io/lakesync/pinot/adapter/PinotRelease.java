package io.lakesync.pinot.adapter;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * A release of Pinot.
 *
 * @param name as Pinot spells it, such as {@code 1.5.1} or {@code 1.6.0-SNAPSHOT}
 */
public record PinotRelease(String name) {
  private static final String UNKNOWN = "of an unknown version";
  private static final Pattern MAJOR_AND_MINOR = Pattern.compile("\\d+\\.\\d+");

  /** The release in this process. */
  public static PinotRelease running() {
    return foundBy(TableConfig.class.getClassLoader());
  }

  /** Every release since 0.12 has its name in a file, and a class that reads it. */
  static PinotRelease foundBy(ClassLoader pinot) {
    try (InputStream file = pinot.getResourceAsStream("pinot-version.properties")) {
      if (file == null) {
        // A repackaged 1.x must not pass for 0.11, whose adapter has no access checks to make.
        boolean oldest =
            pinot.getResource("org/apache/pinot/common/version/PinotVersion.class") == null;
        return new PinotRelease(oldest ? "0.11" : UNKNOWN);
      }
      Properties properties = new Properties();
      properties.load(file);
      return new PinotRelease(properties.getProperty("pinot.version", UNKNOWN));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The name of its {@link PinotAdapter}. A release that LakeSync does not know gets the newest.
   */
  public String adapterClass() {
    Matcher number = MAJOR_AND_MINOR.matcher(name);
    String line = number.lookingAt() ? number.group() : "";
    String adapter =
        switch (line) {
          case "0.11" -> "v0_11.Pinot0Dot11Adapter";
          case "0.12" -> "v0_12.Pinot0Dot12Adapter";
          // Pinot's source was called 0.13 until it was released as 1.0.
          case "0.13", "1.0", "1.1" -> "v1_1.Pinot1Dot0Adapter";
          case "1.2" -> "v1_1.Pinot1Dot2Adapter";
          case "1.3" -> "v1_3.Pinot1Dot3Adapter";
          case "1.4" -> "v1_4.Pinot1Dot4Adapter";
          case "1.5" -> "v1_5.Pinot1Dot5Adapter";
          default -> "v1_5.Pinot1Dot6Adapter";
        };
    return PinotAdapter.class.getPackageName() + "." + adapter;
  }

  /** Whether the JVM failed to find a class or a member of Pinot's, or of Helix's. */
  public static boolean isMismatch(Throwable failure) {
    return (failure instanceof IncompatibleClassChangeError
            || failure instanceof NoClassDefFoundError
            || failure instanceof VerifyError)
        && String.valueOf(failure.getMessage()).matches("(?s).*org.apache.(pinot|helix).*");
  }

  /** The error for a release that lacks something that the plugin links to. */
  public String explainMismatch(Throwable failure) {
    return ("This LakeSync does not fit Pinot %s (%s). It is made for Pinot's releases 0.11 to 1.6."
            + " Upgrade LakeSync, or run one of those.")
        .formatted(name, failure);
  }
}
