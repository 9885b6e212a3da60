package io.lakesync.lake.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A data file as an add action in the log describes it. Its JSON is the slice's locator, and the
 * slice's id is the modification time followed by a hash of that JSON. Any change to the JSON
 * therefore rebuilds every Delta mirror.
 *
 * @param path a URI, either absolute or relative to the table's root
 * @param partitionValues by physical column name, without the null ones
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"path", "size", "modified", "partitionValues", "deletionVector"})
public record DeltaDataFile(
    String path,
    long size,
    long modified,
    SortedMap<String, String> partitionValues,
    @Nullable DeletionVector deletionVector) {
  private static final int ID_BYTES = 18;

  /** The deletion vector descriptor of the Delta protocol. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"storageType", "pathOrInline", "offset", "size", "cardinality"})
  public record DeletionVector(
      String storageType,
      String pathOrInline,
      @Nullable Integer offset,
      int size,
      long cardinality) {}

  public static DeltaDataFile of(Slice slice) {
    return CanonicalJsonCodec.read(slice.locator(), DeltaDataFile.class);
  }

  public Slice toSlice(String partition) {
    String locator = CanonicalJsonCodec.write(this);
    String age = HexFormat.of().toHexDigits(modified);
    return new Slice(
        age + hash(locator), partition, size, true, locator, changes(partition), Slice.Rows.ALL);
  }

  private @Nullable DataFileWithDeletesOrLogs changes(String partition) {
    if (deletionVector == null) {
      return null;
    }
    Slice written =
        new DeltaDataFile(path, size, modified, partitionValues, null).toSlice(partition);
    return new DataFileWithDeletesOrLogs(
        DataFileWithDeletesOrLogs.Kind.POSITION_DELETES, written.id(), size, true);
  }

  /**
   * A copy that keeps an empty partition value only for the given columns. In any other column, an
   * empty value means null.
   */
  public DeltaDataFile keepingEmptyValuesOf(List<String> physicalNames) {
    if (!partitionValues.containsValue("")) {
      return this;
    }
    SortedMap<String, String> kept = new TreeMap<>(partitionValues);
    kept.entrySet()
        .removeIf(
            entry ->
                entry.getValue().isEmpty()
                    && physicalNames.stream().noneMatch(entry.getKey()::equalsIgnoreCase));
    return new DeltaDataFile(path, size, modified, kept, deletionVector);
  }

  public Path absolutePath(Path root) {
    return new Path(root, new Path(URI.create(path)));
  }

  /** The text of a partition value, or null. The column's name is matched in any letter case. */
  public @Nullable String partitionValue(String physicalName) {
    return partitionValues.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(physicalName))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  private static String hash(String text) {
    byte[] digest = ContentDigest.sha256(text.getBytes(UTF_8));
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(digest, ID_BYTES));
  }
}
