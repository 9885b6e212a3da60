package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.Refusal;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/** A dictionary's entries, by a page's codes or all in order, decoded as any other values are. */
final class DictionaryValues extends ValuesReader {
  private final Dictionary dictionary;
  private final IntSupplier codes;

  DictionaryValues(Dictionary dictionary, IntSupplier codes) {
    this.dictionary = dictionary;
    this.codes = codes;
  }

  /** Empty if an entry is refused: that must fail the read only if a live row has the value. */
  static Optional<Vector> decode(Dictionary dictionary, Decoding decoding) {
    try {
      return Optional.of(
          new DictionaryValues(
                  dictionary, IntStream.rangeClosed(0, dictionary.getMaxId()).iterator()::nextInt)
              .all(decoding));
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
  public int readValueDictionaryId() {
    return codes.getAsInt();
  }

  @Override
  public boolean readBoolean() {
    return dictionary.decodeToBoolean(codes.getAsInt());
  }

  @Override
  public int readInteger() {
    return dictionary.decodeToInt(codes.getAsInt());
  }

  @Override
  public long readLong() {
    return dictionary.decodeToLong(codes.getAsInt());
  }

  @Override
  public float readFloat() {
    return dictionary.decodeToFloat(codes.getAsInt());
  }

  @Override
  public double readDouble() {
    return dictionary.decodeToDouble(codes.getAsInt());
  }

  @Override
  public Binary readBytes() {
    return dictionary.decodeToBinary(codes.getAsInt());
  }

  @Override
  public void skip() {
    readValueDictionaryId();
  }
}
