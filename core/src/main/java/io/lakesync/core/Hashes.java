package io.lakesync.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Fixed-size hashes: the first 128 bits of SHA-256, in Base64url. */
public final class Hashes {
  /** Characters in a hash. */
  public static final int LENGTH = 22;

  private static final int BYTES = 16;

  private Hashes() {}

  /** Hashes each text with its length in front, so that ["ab"] and ["a", "b"] differ. */
  public static String of(Collection<String> texts) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      digest.update(bytes);
    }
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(Arrays.copyOf(digest.digest(), BYTES));
  }

  public static String ofSlice(Slice slice) {
    return of(List.of(slice.id()));
  }

  /** The same for all versions of one data file, whichever of its rows are deleted. */
  public static String ofFile(Slice slice) {
    return of(List.of(slice.fileId()));
  }

  public static String ofBytes(byte[] bytes) {
    return of(List.of(new String(bytes, ISO_8859_1)));
  }

  public static String ofSnapshot(Snapshot snapshot) {
    return of(List.of(snapshot.tableId(), snapshot.id(), snapshot.fingerprint()));
  }

  /** The shape of a mirror: exactly which segments make it up, its head included. */
  public static String ofSegmentNames(Set<String> segments) {
    return of(new TreeSet<>(segments));
  }
}
