package io.lakesync.core.filter;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Copies the selected rows of a batch. Each vector keeps its encoding, and dictionaries are shared.
 */
public final class SelectedRowsCopier {
  private final int[] rows;

  public SelectedRowsCopier(BitSet kept) {
    this(kept.stream().toArray());
  }

  /** Selects the rows with these numbers, which may repeat. */
  public SelectedRowsCopier(int[] rows) {
    this.rows = rows;
  }

  public Batch of(Batch batch) {
    return new Batch(rows.length, batch.columns().stream().map(this::of).toList());
  }

  public Vector of(Vector vector) {
    if (vector instanceof Vector.Coded coded) {
      int[] codes = new int[rows.length];
      Arrays.setAll(codes, i -> coded.codes()[rows[i]]);
      return new Vector.Coded(codes, coded.dictionary());
    }
    if (vector instanceof Vector.Longs longs) {
      long[] values = new long[rows.length];
      Arrays.setAll(values, i -> longs.values()[rows[i]]);
      return new Vector.Longs(values, nulls(longs.nulls()));
    }
    if (vector instanceof Vector.Doubles doubles) {
      double[] values = new double[rows.length];
      Arrays.setAll(values, i -> doubles.values()[rows[i]]);
      return new Vector.Doubles(values, nulls(doubles.nulls()));
    }
    if (vector instanceof Vector.Bytes bytes) {
      return bytes(bytes);
    }
    @Nullable Object[] values = new Object[rows.length];
    Arrays.setAll(values, i -> ((Vector.Boxed) vector).values()[rows[i]]);
    return new Vector.Boxed(values);
  }

  private Vector bytes(Vector.Bytes bytes) {
    int[] from = bytes.offsets();
    int[] offsets = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      offsets[i + 1] = offsets[i] + from[rows[i] + 1] - from[rows[i]];
    }
    byte[] data = new byte[offsets[rows.length]];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(bytes.data(), from[rows[i]], data, offsets[i], offsets[i + 1] - offsets[i]);
    }
    return new Vector.Bytes(data, offsets, nulls(bytes.nulls()));
  }

  private BitSet nulls(BitSet all) {
    BitSet nulls = new BitSet();
    for (int i = 0; i < rows.length && !all.isEmpty(); i++) {
      nulls.set(i, all.get(rows[i]));
    }
    return nulls;
  }
}
