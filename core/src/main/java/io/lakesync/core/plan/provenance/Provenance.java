package io.lakesync.core.plan.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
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
  int FORMAT = 2;

  /** Keeps a segment's ZooKeeper node under 100 KB. */
  int MAX_SLICES = 2048;

  /** The hash of the recipe. */
  String recipe();

  /** The hash of the {@link SegmentPartitioning} that it was planned for, or "" for none. */
  String partitioning();

  Map<String, String> toMetadata();

  /**
   * A segment with rows.
   *
   * @param slices the hashes of the slices that it shows; only one, unless the part is the whole
   * @param files the hashes of those slices' file ids, in the same order
   * @param partDeletes for a part, a digest of the deleted rows of each part of its slice, if known
   * @param rowMap the hash of its base's row map, or "" if it has none and so cannot be masked
   * @param liveRows how much of each file was left when its base was built
   * @param mask what it hides of its base, if it is a masked segment
   */
  record Data(
      String recipe,
      List<String> slices,
      Part part,
      String partitioning,
      List<String> files,
      List<String> partDeletes,
      String rowMap,
      LiveRowShares liveRows,
      Optional<Mask> mask)
      implements Provenance {
    /** A built segment of files without changes. */
    public Data(String recipe, List<String> slices, Part part, String partitioning) {
      this(
          recipe,
          slices,
          part,
          partitioning,
          slices,
          List.of(),
          "",
          LiveRowShares.ALL,
          Optional.empty());
    }

    /** The same files, showing these slices. */
    public Data showing(List<Slice> shown, List<String> digests) {
      return new Data(
          recipe,
          shown.stream().map(Hashes::ofSlice).toList(),
          part,
          partitioning,
          shown.stream().map(Hashes::ofFile).toList(),
          digests,
          rowMap,
          liveRows,
          mask);
    }

    public Data withRowMap(String hash) {
      return new Data(recipe, slices, part, partitioning, files, partDeletes, hash, liveRows, mask);
    }

    public Data withLiveRows(LiveRowShares shares) {
      return new Data(recipe, slices, part, partitioning, files, partDeletes, rowMap, shares, mask);
    }

    /**
     * The provenance of a masked segment that hides this many of its base's rows. A row that an
     * earlier mask hid may be among them, so the time of that one stands.
     */
    public Data masking(int rows, int baseRows, long now) {
      long since = mask.filter(earlier -> earlier.rows() > 0).map(Mask::since).orElse(now);
      Optional<Mask> hidden = Optional.of(new Mask(rows, baseRows, since));
      return new Data(
          recipe, slices, part, partitioning, files, partDeletes, rowMap, liveRows, hidden);
    }

    @Override
    public Map<String, String> toMetadata() {
      Map<String, String> own = new HashMap<>();
      own.put("lakesync.slices", String.join("", slices));
      own.put("lakesync.part", Integer.toString(part.index()));
      own.put("lakesync.parts", Integer.toString(part.count()));
      own.put("lakesync.files", files.equals(slices) ? "" : String.join("", files));
      own.put("lakesync.partDeletes", String.join("", partDeletes));
      own.put("lakesync.rowMap", rowMap);
      own.put("lakesync.liveRows", liveRows.toDigits(files));
      mask.ifPresent(
          hidden -> {
            own.put("lakesync.maskedRows", Integer.toString(hidden.rows()));
            own.put("lakesync.baseRows", Integer.toString(hidden.baseRows()));
            own.put("lakesync.maskedSince", Long.toString(hidden.since()));
          });
      own.values().removeIf(String::isEmpty);
      return withSharedKeys(this, own);
    }
  }

  /**
   * How much a masked segment hides.
   *
   * @param since when the first of those rows was masked, or earlier, in epoch milliseconds
   */
  record Mask(int rows, int baseRows, long since) {}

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
      // A later release may cut parts otherwise than by row groups, and then says how.
      if (format > FORMAT || !value.apply("partsBy").isEmpty()) {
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
    List<String> slices = hashes(value.apply("slices"));
    List<String> files = value.apply("files").isEmpty() ? slices : hashes(value.apply("files"));
    List<String> partDeletes = hashes(value.apply("partDeletes"));
    Part part =
        new Part(Integer.parseInt(value.apply("part")), Integer.parseInt(value.apply("parts")));
    if (slices.isEmpty()
        || files.size() != slices.size()
        || (!partDeletes.isEmpty() && partDeletes.size() != part.count())) {
      throw new IllegalArgumentException("The lists of hashes do not fit together");
    }
    Optional<Mask> mask =
        Optional.of(value.apply("maskedRows"))
            .filter(rows -> !rows.isEmpty())
            .map(
                rows ->
                    new Mask(
                        Integer.parseInt(rows),
                        Integer.parseInt(value.apply("baseRows")),
                        Long.parseLong(value.apply("maskedSince"))));
    return new Data(
        value.apply("recipe"),
        slices,
        part,
        value.apply("partitioning"),
        files,
        partDeletes,
        value.apply("rowMap"),
        LiveRowShares.fromDigits(value.apply("liveRows"), files),
        mask);
  }

  private static List<String> hashes(String joined) {
    if (joined.length() % Hashes.LENGTH != 0) {
      throw new IllegalArgumentException("Not a sequence of hashes");
    }
    return IntStream.range(0, joined.length() / Hashes.LENGTH)
        .mapToObj(i -> joined.substring(i * Hashes.LENGTH, (i + 1) * Hashes.LENGTH))
        .toList();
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
