package io.lakesync.lake.iceberg.slices;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.common.ContentDigest;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Numbers those of a snapshot's delete files that may apply to several data files, in manifest
 * order. Thousands of them can apply to each of thousands of data files, so a slice's locator holds
 * a bitmap of their numbers rather than their paths.
 */
public final class SharedDeleteFileNumbering {
  private final List<Schema> schemas;
  private final List<DeleteFile> files = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, BigInteger> hashes = new HashMap<>();

  public SharedDeleteFileNumbering(TableMetadata metadata, long snapshotId, FileIO io)
      throws IOException {
    schemas = metadata.schemas();
    for (ManifestFile manifest : metadata.snapshot(snapshotId).deleteManifests(io)) {
      try (ManifestReader<DeleteFile> entries =
          ManifestFiles.readDeleteManifest(manifest, io, metadata.specsById())) {
        for (DeleteFile file : entries) {
          if (!ContentFileUtil.isFileScoped(file)) {
            numbers.put(file.location(), files.size());
            files.add(file.copyWithoutStats());
          }
        }
      }
    }
  }

  /** Every schema that the table has had. */
  public List<Schema> schemas() {
    return schemas;
  }

  String encode(List<DeleteFile> some) {
    RoaringBitmap set = new RoaringBitmap();
    for (DeleteFile file : some) {
      set.add((int) requireNonNull(numbers.get(file.location())));
    }
    set.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(set.serializedSizeInBytes());
    set.serialize(bytes);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  /**
   * A hash of some delete files. Unlike the result of {@link #encode}, it is the same in every
   * snapshot. It is a sum, so each path is hashed only once.
   */
  String hash(List<DeleteFile> some) {
    return some.stream()
        .map(
            file ->
                hashes.computeIfAbsent(
                    file.location(), p -> new BigInteger(ContentDigest.of(p), 16)))
        .reduce(BigInteger.ZERO, BigInteger::add)
        .toString(16);
  }

  public List<DeleteFile> decode(String name) throws IOException {
    RoaringBitmap set = new RoaringBitmap();
    set.deserialize(ByteBuffer.wrap(Base64.getDecoder().decode(name)));
    return set.stream().mapToObj(files::get).toList();
  }
}
