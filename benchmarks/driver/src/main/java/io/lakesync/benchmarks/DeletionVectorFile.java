package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.lakesync.testing.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/**
 * One commit's deletion vectors, as in "Deletion Vector File Storage Format" of Delta's protocol.
 */
final class DeletionVectorFile {
  private static final int FORMAT_VERSION = 1;
  private static final int PORTABLE_BITMAP_MAGIC = 1_681_511_377;

  private final UUID id = UUID.randomUUID();
  private final ByteArrayOutputStream content = new ByteArrayOutputStream();

  DeletionVectorFile() {
    content.write(FORMAT_VERSION);
  }

  /** Adds a vector, and returns its descriptor for the log. */
  JsonNode add(RoaringBitmap deleted) {
    ByteBuffer vector = ByteBuffer.allocate(16 + deleted.serializedSizeInBytes());
    // A 64-bit bitmap that consists of one 32-bit bitmap, whose high bits are 0.
    vector.order(ByteOrder.LITTLE_ENDIAN).putInt(PORTABLE_BITMAP_MAGIC).putLong(1).putInt(0);
    deleted.serialize(vector);
    CRC32 checksum = new CRC32();
    checksum.update(vector.array());
    int offset = content.size();
    content.writeBytes(
        ByteBuffer.allocate(vector.capacity() + 2 * Integer.BYTES)
            .putInt(vector.capacity())
            .put(vector.array())
            .putInt((int) checksum.getValue())
            .array());
    return Json.object()
        .put("storageType", "u")
        .put("pathOrInlineDv", Base85Codec.encodeUUID(id))
        .put("offset", offset)
        .put("sizeInBytes", vector.capacity())
        .put("cardinality", deleted.getLongCardinality());
  }

  void writeTo(Path table) throws IOException {
    Files.write(table.resolve("deletion_vector_" + id + ".bin"), content.toByteArray());
  }
}
