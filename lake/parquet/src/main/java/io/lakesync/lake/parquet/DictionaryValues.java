package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.Refusal;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/** A dictionary's entries in order, so that they decode just as a page's values do. */
final class DictionaryValues extends ValuesReader {
  private final Dictionary dictionary;
  private int next;

  private DictionaryValues(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  /** Empty if an entry is refused: that must fail the read only if a live row has the value. */
  static Optional<Vector> decode(Dictionary dictionary, Decoding decoding) {
    try {
      return Optional.of(new DictionaryValues(dictionary).all(decoding));
    } catch (Refusal e) {
      return Optional.empty();
    }
  }

  private Vector all(Decoding decoding) {
    IntStream entries = IntStream.rangeClosed(0, dictionary.getMaxId());
    if (decoding instanceof Decoding.ToLong longs) {
      return new Vector.Longs(
          entries.mapToLong(i -> longs.next().applyAsLong(this)).toArray(), new BitSet());
    }
    if (decoding instanceof Decoding.ToDouble doubles) {
      return new Vector.Doubles(
          entries.mapToDouble(i -> doubles.next().applyAsDouble(this)).toArray(), new BitSet());
    }
    List<Binary> values =
        entries.mapToObj(i -> ((Decoding.ToBytes) decoding).next().apply(this)).toList();
    return FlatColumns.pack(values, values.stream().mapToLong(Binary::length).sum());
  }

  @Override
  public boolean readBoolean() {
    return dictionary.decodeToBoolean(next++);
  }

  @Override
  public int readInteger() {
    return dictionary.decodeToInt(next++);
  }

  @Override
  public long readLong() {
    return dictionary.decodeToLong(next++);
  }

  @Override
  public float readFloat() {
    return dictionary.decodeToFloat(next++);
  }

  @Override
  public double readDouble() {
    return dictionary.decodeToDouble(next++);
  }

  @Override
  public Binary readBytes() {
    return dictionary.decodeToBinary(next++);
  }

  @Override
  public void skip() {
    next++;
  }
}
