package io.lakesync.lake.catalogs.client;

import io.lakesync.lake.common.ReadRefusedException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a catalog says about one table.
 *
 * @param kind a format's name or, for what no format reads, a phrase such as "a view"
 * @param location the table's root, or an Iceberg table's metadata file, as the catalog spells it
 * @param commits present only if the catalog manages the commits of a Delta table
 */
public record CatalogTable(
    String kind, String location, VendedCredentials vended, Optional<RatifiedCommits> commits) {
  private static final Map<String, String> FORMAT_PHRASES =
      Map.of("delta", "a Delta table", "hudi", "a Hudi table", "iceberg", "an Iceberg table");
  private static final Set<String> AZURE_SCHEMES = Set.of("abfs", "abfss", "wasb", "wasbs");
  private static final Set<String> OTHER_SCHEMES = Set.of("file", "s3a", "gs", "hdfs");
  private static final Pattern URI_PARTS =
      Pattern.compile("(?:([A-Za-z][A-Za-z0-9+.-]{0,30}):(?://([^/]*+))?+)?(/.*)?");

  /** A table that is read with the mirror's own credentials. */
  public static CatalogTable at(String format, String location) {
    return new CatalogTable(format, location, VendedCredentials.NONE, Optional.empty());
  }

  /** Something that no format reads. */
  public static CatalogTable unreadable(String kind) {
    return at(kind, "");
  }

  /**
   * The location in the form of {@link io.lakesync.lake.api.Location#uri}.
   *
   * @throws ReadRefusedException if the table is not of this format, or is at a location that a
   *     table config could not name either
   */
  public String locationFor(String format) {
    if (!kind.equals(format)) {
      throw new ReadRefusedException(
          "the catalog lists it as %s, not as %s. Check the name%s."
              .formatted(
                  FORMAT_PHRASES.getOrDefault(kind, kind),
                  FORMAT_PHRASES.get(format),
                  FORMAT_PHRASES.containsKey(kind) ? ", or use that format's task type" : ""));
    }
    Matcher parts = URI_PARTS.matcher(location);
    if (location.isEmpty() || !parts.matches()) {
      throw unusableLocation("no absolute location");
    }
    String scheme = part(parts, 1, "file").toLowerCase(Locale.ROOT).replaceFirst("^s3n?$", "s3a");
    String host = part(parts, 2, "");
    String path = part(parts, 3, "").replaceAll("/+", "/").replaceFirst("/$", "");
    boolean azure = AZURE_SCHEMES.contains(scheme);
    if (!azure && !OTHER_SCHEMES.contains(scheme)) {
      throw unusableLocation("a location on \"" + scheme + ":\", which LakeSync cannot read");
    }
    if (azure
        ? host.contains(":") || path.contains("sig=")
        : host.contains("@") || !host.matches("[^:]*(:\\d+)?|\\[.*")) {
      throw unusableLocation("a location that holds credentials");
    }
    if (scheme.equals("file") && !host.isEmpty() && !host.equalsIgnoreCase("localhost")) {
      throw unusableLocation("a local path on another host");
    }
    return (scheme.equals("file") ? "file:" : scheme + "://" + host)
        + (path.isEmpty() ? "/" : path);
  }

  private static String part(Matcher parts, int group, String ifAbsent) {
    return Optional.ofNullable(parts.group(group)).orElse(ifAbsent);
  }

  private static ReadRefusedException unusableLocation(String what) {
    return new ReadRefusedException(
        "the catalog gives it %s. Correct that in the catalog, or mirror the table by its path."
            .formatted(what));
  }
}
