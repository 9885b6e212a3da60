package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/**
 * Looks up dictionary ids, so that a {@link ValueDecoder} can read dictionary-encoded values like
 * any others. The ids come from a data page, or run through the whole dictionary.
 */
final class DictionaryLookupValuesReader extends ValuesReader {
  private final Dictionary dictionary;
  private final IntSupplier codes;

  DictionaryLookupValuesReader(Dictionary dictionary, IntSupplier codes) {
    this.dictionary = dictionary;
    this.codes = codes;
  }

  /**
   * Decodes the whole dictionary. Empty if an entry is refused, because that may fail the read only
   * if an undeleted row has the value.
   */
  static Optional<Vector> decode(Dictionary dictionary, ValueDecoder decoder) {
    try {
      return Optional.of(
          new DictionaryLookupValuesReader(
                  dictionary, IntStream.rangeClosed(0, dictionary.getMaxId()).iterator()::nextInt)
              .all(decoder));
    } catch (ReadRefusedException e) {
      return Optional.empty();
    }
  }

  private Vector all(ValueDecoder decoder) {
    IntStream entries = IntStream.rangeClosed(0, dictionary.getMaxId());
    if (decoder instanceof ValueDecoder.ToLong longs) {
      return new Vector.Longs(
          entries.mapToLong(i -> longs.next().applyAsLong(this)).toArray(), new BitSet());
    }
    if (decoder instanceof ValueDecoder.ToDouble doubles) {
      return new Vector.Doubles(
          entries.mapToDouble(i -> doubles.next().applyAsDouble(this)).toArray(), new BitSet());
    }
    List<Binary> values =
        entries.mapToObj(i -> ((ValueDecoder.ToBytes) decoder).next().apply(this)).toList();
    return PrimitiveColumnReaders.pack(values, values.stream().mapToLong(Binary::length).sum());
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
