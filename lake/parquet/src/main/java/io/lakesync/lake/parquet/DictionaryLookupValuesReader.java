package io.lakesync.lake.parquet;

import java.util.function.IntSupplier;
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
