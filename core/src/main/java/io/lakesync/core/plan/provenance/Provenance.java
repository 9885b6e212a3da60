package io.lakesync.core.plan.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.lake.api.Part;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * What a segment records about itself in its custom metadata. Pinot cuts such a value at a comma
 * and expands variables in it, so each is a hash, a number or URL-encoded.
 */
public sealed interface Provenance {
  int FORMAT = 1;

  /** Keeps a segment's ZooKeeper node near 45 KB. */
  int MAX_SLICES = 2048;

  /** The hash of the recipe. */
  String recipe();

  /** The hash of the {@link SegmentPartitioning} that it was planned for, or "" for none. */
  String partitioning();

  Map<String, String> toMetadata();

  /**
   * A segment with rows.
   *
   * @param slices the hashes of its slices; only one, unless the part is the whole
   */
  record Data(String recipe, List<String> slices, Part part, String partitioning)
      implements Provenance {
    @Override
    public Map<String, String> toMetadata() {
      return withSharedKeys(
          this,
          Map.of(
              "lakesync.slices", String.join("", slices),
              "lakesync.part", Integer.toString(part.index()),
              "lakesync.parts", Integer.toString(part.count())));
    }
  }

  /**
   * The head: a segment with no rows, which records what the mirror as a whole holds.
   *
   * @param shape the hash of the names of all its segments
   */
  record Head(String recipe, SnapshotStamp stamp, String shape, String partitioning)
      implements Provenance {
    @Override
    public Map<String, String> toMetadata() {
      return withSharedKeys(
          this,
          Map.of(
              "lakesync.snapshot", URLEncoder.encode(stamp.snapshotId(), UTF_8),
              "lakesync.snapshotHash", stamp.snapshotHash(),
              "lakesync.asOf", Long.toString(stamp.asOf()),
              "lakesync.shape", shape));
    }
  }

  /**
   * Reads it back. A segment with none, or with a damaged one, is simply rebuilt.
   *
   * @throws Refusal if a newer LakeSync wrote it
   */
  static Optional<Provenance> fromMetadata(Map<String, String> metadata) {
    UnaryOperator<String> value = key -> metadata.getOrDefault("lakesync." + key, "");
    try {
      int format = Integer.parseInt(value.apply("format"));
      if (format > FORMAT) {
        throw new Refusal(
            "A newer LakeSync made this table's segments (format %s). Upgrade the plugin jar."
                .formatted(format));
      }
      return Optional.of(value.apply("shape").isEmpty() ? data(value) : head(value));
    } catch (IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  private static Map<String, String> withSharedKeys(Provenance of, Map<String, String> own) {
    Map<String, String> metadata = new HashMap<>(own);
    metadata.put("lakesync.format", Integer.toString(FORMAT));
    metadata.put("lakesync.recipe", of.recipe());
    if (!of.partitioning().isEmpty()) {
      metadata.put("lakesync.partitioning", of.partitioning());
    }
    return metadata;
  }

  private static Provenance data(UnaryOperator<String> value) {
    String joined = value.apply("slices");
    if (joined.isEmpty() || joined.length() % Hashes.LENGTH != 0) {
      throw new IllegalArgumentException("Not a sequence of hashes");
    }
    return new Data(
        value.apply("recipe"),
        IntStream.range(0, joined.length() / Hashes.LENGTH)
            .mapToObj(i -> joined.substring(i * Hashes.LENGTH, (i + 1) * Hashes.LENGTH))
            .toList(),
        new Part(Integer.parseInt(value.apply("part")), Integer.parseInt(value.apply("parts"))),
        value.apply("partitioning"));
  }

  private static Provenance head(UnaryOperator<String> value) {
    SnapshotStamp stamp =
        new SnapshotStamp(
            URLDecoder.decode(value.apply("snapshot"), UTF_8),
            value.apply("snapshotHash"),
            Long.parseLong(value.apply("asOf")));
    return new Head(
        value.apply("recipe"), stamp, value.apply("shape"), value.apply("partitioning"));
  }
}
