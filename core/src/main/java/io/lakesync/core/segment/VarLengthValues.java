package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** A column's strings, bytes or decimals, each as the bytes that Pinot stores. */
public sealed interface VarLengthValues extends ColumnValuesById
    permits VarLengthDictionary, RawVarLengthSpoolReader {
  StoredType type();

  /** A view of a value's bytes. */
  ByteBuffer slice(int id);

  default byte[] bytes(int id) {
    ByteBuffer value = slice(id);
    byte[] bytes = new byte[value.remaining()];
    value.get(bytes);
    return bytes;
  }

  @Override
  default Object value(int id) {
    return switch (type()) {
      case STRING -> new String(bytes(id), UTF_8);
      case BIG_DECIMAL -> DecimalBytes.toDecimal(bytes(id));
      default -> bytes(id);
    };
  }

  /** Compares the bytes of one of its values with those of another's, in Pinot's order. */
  default int compareBytes(int id, VarLengthValues other, int otherId) {
    if (type() == StoredType.BIG_DECIMAL) {
      return DecimalBytes.toDecimal(bytes(id))
          .compareTo(DecimalBytes.toDecimal(other.bytes(otherId)));
    }
    ByteBuffer left = slice(id);
    ByteBuffer right = other.slice(otherId);
    int at = left.mismatch(right);
    if (at < 0 || at == left.remaining() || at == right.remaining()) {
      return Integer.compare(left.remaining(), right.remaining());
    }
    return Long.compare(
        ByteStringDictionarySorter.inPinotsOrder(type(), left.get(at) & 0xFF),
        ByteStringDictionarySorter.inPinotsOrder(type(), right.get(at) & 0xFF));
  }
}
