package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/** Decodes a column chunk's dictionary into a {@link Vector}. */
final class DictionaryVectorDecoder {
  private DictionaryVectorDecoder() {}

  /**
   * Decodes the whole dictionary. Empty if an entry is refused, because that may fail the read only
   * if an undeleted row has the value.
   */
  static Optional<Vector> decode(Dictionary dictionary, ValueDecoder decoder) {
    try {
      return Optional.of(all(dictionary, decoder));
    } catch (ReadRefusedException e) {
      return Optional.empty();
    }
  }

  private static Vector all(Dictionary dictionary, ValueDecoder decoder) {
    ValuesReader in =
        new DictionaryLookupValuesReader(
            dictionary, IntStream.rangeClosed(0, dictionary.getMaxId()).iterator()::nextInt);
    IntStream entries = IntStream.rangeClosed(0, dictionary.getMaxId());
    if (decoder instanceof ValueDecoder.ToLong longs) {
      return new Vector.Longs(
          entries.mapToLong(i -> longs.next().applyAsLong(in)).toArray(), new BitSet());
    }
    if (decoder instanceof ValueDecoder.ToDouble doubles) {
      return new Vector.Doubles(
          entries.mapToDouble(i -> doubles.next().applyAsDouble(in)).toArray(), new BitSet());
    }
    List<Binary> values =
        entries.mapToObj(i -> ((ValueDecoder.ToBytes) decoder).next().apply(in)).toList();
    return PrimitiveColumnReaders.pack(values, values.stream().mapToLong(Binary::length).sum());
  }
}
