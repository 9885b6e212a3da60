package io.lakesync.pinot.state;

import static io.lakesync.pinot.PinotJson.fromJson;
import static io.lakesync.pinot.PinotJson.toJson;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/**
 * A JSON value of any size in Pinot's property store. It is compressed and split over the nodes
 * {@code <path>_0}, {@code <path>_1} and so on.
 */
public record ChunkedNode(ZkHelixPropertyStore<ZNRecord> store, String path) {
  /** Well under ZooKeeper's megabyte. */
  private static final int CHUNK_LENGTH = 512 << 10;

  /** The format of every value but the plans for minions, which have a later one. */
  private static final int FORMAT = 2;

  /** Overwrite only a value of one chunk: a reader could mix old and new chunks. */
  public void put(Object value) {
    String text = compress(toJson(value));
    int pieces = (text.length() + CHUNK_LENGTH - 1) / CHUNK_LENGTH;
    for (int piece = 0; piece < pieces; piece++) {
      int start = piece * CHUNK_LENGTH;
      ZNRecord record = new ZNRecord("lakesync");
      record.setIntField("format", formatOf(value));
      record.setIntField("pieces", pieces);
      record.setSimpleField(
          "text", text.substring(start, Math.min(text.length(), start + CHUNK_LENGTH)));
      if (!store.set(path + "_" + piece, record, AccessOption.PERSISTENT)) {
        throw new IllegalStateException("ZooKeeper did not take a write to " + path);
      }
    }
  }

  /** Empty unless every piece is there. */
  public <T> Optional<T> get(Class<T> type) {
    StringBuilder text = new StringBuilder();
    int pieces = 1;
    for (int piece = 0; piece < pieces; piece++) {
      ZNRecord record = store.get(path + "_" + piece, null, AccessOption.PERSISTENT);
      if (record == null) {
        return Optional.empty();
      }
      if (record.getIntField("format", 0) > TaskPlan.FORMAT) {
        throw new Refusal(
            "The controller runs a newer LakeSync than this minion. Upgrade the minion's jar.");
      }
      pieces = record.getIntField("pieces", 1);
      text.append(record.getSimpleField("text"));
    }
    return Optional.of(fromJson(expand(text.toString()), type));
  }

  static int formatOf(Object value) {
    return value instanceof TaskPlan || value instanceof VerificationTaskPlan
        ? TaskPlan.FORMAT
        : FORMAT;
  }

  private static String compress(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String expand(String text) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
