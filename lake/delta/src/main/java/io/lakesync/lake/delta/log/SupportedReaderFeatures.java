package io.lakesync.lake.delta.log;

import io.lakesync.lake.common.ReadRefusedException;
import java.util.List;

/** The reader versions and table features of the Delta protocol that LakeSync supports. */
final class SupportedReaderFeatures {
  private static final int MAX_READER_VERSION = 3;

  private static final List<String> IMPLEMENTED =
      List.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          // This feature requires nothing of a reader.
          "vacuumProtocolCheck",
          // These only add types.
          "geospatial",
          "variantShredding",
          "variantShredding-preview",
          "variantType",
          "variantType-preview");

  private static final List<String> CATALOG_MANAGED =
      List.of("catalogManaged", "catalogOwned-preview");

  private SupportedReaderFeatures() {}

  /** Refuses a protocol that needs a newer reader version or an unsupported feature. */
  static void check(int readerVersion, List<String> features) {
    if (readerVersion > MAX_READER_VERSION) {
      throw new ReadRefusedException(
          "its protocol needs reader version %s, and LakeSync reads up to %s. Upgrade LakeSync."
              .formatted(readerVersion, MAX_READER_VERSION));
    }
    List<String> lacking =
        features.stream()
            .filter(feature -> !isAmong(IMPLEMENTED, feature) && !isAmong(CATALOG_MANAGED, feature))
            .sorted()
            .toList();
    if (!lacking.isEmpty()) {
      throw new ReadRefusedException(
          "its protocol needs the reader feature %s, which LakeSync lacks. Upgrade LakeSync, or use ALTER TABLE ... DROP FEATURE."
              .formatted(String.join(", ", lacking)));
    }
  }

  /** Whether the protocol makes a catalog, and not the log, the judge of what is committed. */
  static boolean isCatalogManaged(List<String> features) {
    return features.stream().anyMatch(feature -> isAmong(CATALOG_MANAGED, feature));
  }

  private static boolean isAmong(List<String> names, String feature) {
    return names.stream().anyMatch(feature::equalsIgnoreCase);
  }
}
