package io.lakesync.core.plan.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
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
  int FORMAT = 3;

  /** The one key in which the segments of a read differ. */
  String PARTITION_KEY = "lakesync.partition";

  /** Keeps a segment's ZooKeeper node under 100 KB. */
  int MAX_SLICES = 2048;

  /** The hash of the recipe. */
  String recipe();

  /** The sort and the partitioning that it was built with. */
  RecordedLayout layout();

  Map<String, String> toMetadata();

  /**
   * A segment with rows.
   *
   * @param slices the hashes of the slices that it shows; only one, unless the part is the whole
   * @param partition the one partition of the table's key that it holds; 0 if there is no key
   * @param files the hashes of those slices' file ids, in the same order
   * @param partDeletes for a part, a digest of the deleted rows of each part of its slice, if known
   * @param rowMap the hash of its base's row map, or "" if it has none and so cannot be masked
   * @param liveRows how much of each file was left when its base was built
   * @param weights of its highly compressed files, as its base's build found them
   * @param mask what it hides of its base, if it is a masked segment
   */
  record Data(
      String recipe,
      List<String> slices,
      Part part,
      RecordedLayout layout,
      int partition,
      List<String> files,
      List<String> partDeletes,
      String rowMap,
      LiveRowShares liveRows,
      FileWeights weights,
      Optional<Mask> mask)
      implements Provenance {
    /** A built segment of files without changes, for the first or only partition. */
    public Data(String recipe, List<String> slices, Part part, RecordedLayout layout) {
      this(
          recipe,
          slices,
          part,
          layout,
          0,
          slices,
          List.of(),
          "",
          LiveRowShares.ALL,
          FileWeights.NONE,
          Optional.empty());
    }

    /** The same files, showing these slices. */
    public Data showing(List<Slice> shown, List<String> digests) {
      return new Data(
          recipe,
          shown.stream().map(Hashes::ofSlice).toList(),
          part,
          layout,
          partition,
          shown.stream().map(Hashes::ofFile).toList(),
          digests,
          rowMap,
          liveRows,
          weights,
          mask);
    }

    public Data inPartition(int index) {
      return new Data(
          recipe, slices, part, layout, index, files, partDeletes, rowMap, liveRows, weights, mask);
    }

    public Data withRowMap(String hash) {
      return with(hash, liveRows, weights, mask);
    }

    public Data withLiveRows(LiveRowShares shares) {
      return with(rowMap, shares, weights, mask);
    }

    public Data withWeights(FileWeights found) {
      return with(rowMap, liveRows, found, mask);
    }

    /**
     * The provenance of a masked segment that hides this many of its base's rows. A row that an
     * earlier mask hid may be among them, so the time of that one stands.
     */
    public Data masking(int rows, int baseRows, long now) {
      long since = mask.filter(earlier -> earlier.rows() > 0).map(Mask::since).orElse(now);
      return with(rowMap, liveRows, weights, Optional.of(new Mask(rows, baseRows, since)));
    }

    private Data with(String map, LiveRowShares shares, FileWeights found, Optional<Mask> hidden) {
      return new Data(
          recipe, slices, part, layout, partition, files, partDeletes, map, shares, found, hidden);
    }

    @Override
    public Map<String, String> toMetadata() {
      Map<String, String> own = new HashMap<>();
      own.put("lakesync.slices", String.join("", slices));
      own.put("lakesync.part", Integer.toString(part.index()));
      own.put("lakesync.parts", Integer.toString(part.count()));
      own.put("lakesync.partsBy", part.cut() == Part.Cut.ROWS ? "rows" : "");
      own.put(PARTITION_KEY, layout.partitions() > 1 ? Integer.toString(partition) : "");
      own.put("lakesync.weights", weights.toDigits(files));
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
  record Head(String recipe, SnapshotStamp stamp, String shape, RecordedLayout layout)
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
    RecordedLayout layout = of.layout();
    metadata.put("lakesync.sortedBy", layout.sort());
    if (!layout.partitioning().isEmpty()) {
      metadata.put("lakesync.partitionedBy", layout.partitioning());
      metadata.put("lakesync.partitions", Integer.toString(layout.partitions()));
    }
    metadata.values().removeIf(String::isEmpty);
    return metadata;
  }

  private static Provenance data(UnaryOperator<String> value) {
    List<String> slices = hashes(value.apply("slices"));
    List<String> files = value.apply("files").isEmpty() ? slices : hashes(value.apply("files"));
    List<String> partDeletes = hashes(value.apply("partDeletes"));
    Part part =
        new Part(
            Integer.parseInt(value.apply("part")),
            Integer.parseInt(value.apply("parts")),
            value.apply("partsBy").isEmpty() ? Part.Cut.ROW_GROUPS : Part.Cut.ROWS);
    RecordedLayout layout = layout(value);
    int partition = layout.partitions() == 1 ? 0 : Integer.parseInt(value.apply("partition"));
    if (partition < 0 || partition >= layout.partitions()) {
      throw new IllegalArgumentException("There is no such partition");
    }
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
        layout,
        partition,
        files,
        partDeletes,
        value.apply("rowMap"),
        LiveRowShares.fromDigits(value.apply("liveRows"), files),
        FileWeights.fromDigits(value.apply("weights"), files),
        mask);
  }

  private static RecordedLayout layout(UnaryOperator<String> value) {
    String partitioning = value.apply("partitionedBy");
    return new RecordedLayout(
        value.apply("sortedBy"),
        partitioning,
        partitioning.isEmpty() ? 1 : Integer.parseInt(value.apply("partitions")));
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
    return new Head(value.apply("recipe"), stamp, value.apply("shape"), layout(value));
  }
}
