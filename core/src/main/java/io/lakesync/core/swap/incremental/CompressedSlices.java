package io.lakesync.core.swap.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Slice;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Some slices in about 75 bytes each, a fraction of their objects'. An index of the hashes of their
 * {@link io.lakesync.lake.api.LakeTable#keyOf keys} says whether a change can concern them.
 */
final class CompressedSlices {
  private static final int NO_CHANGES = -1;
  private static final List<Slice.Rows> ROWS = List.of(Slice.Rows.values());
  private static final List<DataFileWithDeletesOrLogs.Kind> KINDS =
      List.of(DataFileWithDeletesOrLogs.Kind.values());

  private final byte[] deflated;
  private final int[] keyHashes;
  private final int listed;

  CompressedSlices(List<SliceOrItsBaseOrLogHalf> slices, Function<Slice, String> keyOf) {
    keyHashes = sortedHashes(slices.stream().map(slice -> keyOf.apply(slice.listed())));
    listed = (int) slices.stream().filter(slice -> slice.rows() != Slice.Rows.LOGGED).count();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes, deflater)))) {
      for (SliceOrItsBaseOrLogHalf slice : slices) {
        write(slice, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    deflated = bytes.toByteArray();
  }

  static int[] sortedHashes(Stream<String> keys) {
    return keys.mapToInt(String::hashCode).sorted().toArray();
  }

  /** False only if none of the slices has one of the keys with these {@link #sortedHashes}. */
  boolean mayHaveAny(int[] hashes) {
    int[] fewer = hashes.length < keyHashes.length ? hashes : keyHashes;
    int[] more = hashes.length < keyHashes.length ? keyHashes : hashes;
    for (int hash : fewer) {
      if (Arrays.binarySearch(more, hash) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** How many of the source's slices they are. Of two halves, only one counts. */
  int listed() {
    return listed;
  }

  long heapBytes() {
    return deflated.length + (long) Integer.BYTES * keyHashes.length;
  }

  List<SliceOrItsBaseOrLogHalf> decompress() {
    List<SliceOrItsBaseOrLogHalf> slices = new ArrayList<>(keyHashes.length);
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(deflated))))) {
      while (slices.size() < keyHashes.length) {
        slices.add(read(in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return slices;
  }

  private static void write(SliceOrItsBaseOrLogHalf held, DataOutputStream out) throws IOException {
    Slice slice = held.listed();
    DataFileWithDeletesOrLogs changes = slice.changes();
    out.writeByte(changes == null ? NO_CHANGES : KINDS.indexOf(changes.kind()));
    if (changes != null) {
      writeText(changes.fileId(), out);
      out.writeLong(changes.fileBytes());
      out.writeBoolean(changes.fileSplittable());
    }
    writeText(slice.id(), out);
    writeText(slice.partition(), out);
    out.writeLong(slice.bytes());
    out.writeBoolean(slice.splittable());
    writeText(slice.locator(), out);
    out.writeByte(ROWS.indexOf(held.rows()));
  }

  private static SliceOrItsBaseOrLogHalf read(DataInputStream in) throws IOException {
    int kind = in.readByte();
    DataFileWithDeletesOrLogs changes =
        kind == NO_CHANGES
            ? null
            : new DataFileWithDeletesOrLogs(
                KINDS.get(kind), readText(in), in.readLong(), in.readBoolean());
    Slice slice =
        new Slice(
            readText(in),
            readText(in),
            in.readLong(),
            in.readBoolean(),
            readText(in),
            changes,
            Slice.Rows.ALL);
    return new SliceOrItsBaseOrLogHalf(slice, ROWS.get(in.readByte()));
  }

  /** A locator can be too long for {@code writeUTF}. */
  private static void writeText(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readInt()), UTF_8);
  }
}
