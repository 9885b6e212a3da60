package io.lakesync.lake.catalogs.metastore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/**
 * A Thrift struct as its fields by number, in place of the megabytes of classes that Hive
 * generates. It reads texts, structs, lists and maps, and skips every other type. A field that is
 * absent, or of another type than is asked for, counts as empty.
 */
record ThriftStruct(Map<Integer, Object> fields) {
  private static final ThriftStruct EMPTY = new ThriftStruct(Map.of());
  private static final int MAX_DEPTH = 32;

  static ThriftStruct read(TProtocol in) throws TException {
    return readStruct(in, MAX_DEPTH);
  }

  /** Writes fields that are texts, integers, structs, or lists of one of those with an element. */
  void write(TProtocol out) throws TException {
    out.writeStructBegin(new TStruct());
    for (Map.Entry<Integer, Object> field : fields.entrySet()) {
      out.writeFieldBegin(new TField("", typeOf(field.getValue()), field.getKey().shortValue()));
      writeValue(out, field.getValue());
      out.writeFieldEnd();
    }
    out.writeFieldStop();
    out.writeStructEnd();
  }

  boolean has(int field) {
    return fields.containsKey(field);
  }

  String text(int field) {
    return fields.get(field) instanceof String text ? text : "";
  }

  ThriftStruct struct(int field) {
    return fields.get(field) instanceof ThriftStruct struct ? struct : EMPTY;
  }

  <T> List<T> list(int field, Class<T> element) {
    return fields.get(field) instanceof List<?> list
        ? list.stream().filter(element::isInstance).map(element::cast).toList()
        : List.of();
  }

  Map<String, String> textMap(int field) {
    Map<String, String> texts = new HashMap<>();
    if (fields.get(field) instanceof Map<?, ?> map) {
      map.forEach((key, value) -> texts.put(key.toString(), value.toString()));
    }
    return texts;
  }

  private static ThriftStruct readStruct(TProtocol in, int depth) throws TException {
    Map<Integer, Object> fields = new HashMap<>();
    in.readStructBegin();
    for (TField field = in.readFieldBegin();
        field.type != TType.STOP;
        field = in.readFieldBegin()) {
      fields.put((int) field.id, readValue(in, field.type, depth));
      in.readFieldEnd();
    }
    in.readStructEnd();
    return new ThriftStruct(fields);
  }

  private static Object readValue(TProtocol in, byte type, int depth) throws TException {
    if (depth == 0) {
      throw new TProtocolException(TProtocolException.DEPTH_LIMIT);
    }
    return switch (type) {
      case TType.STRING -> in.readString();
      case TType.STRUCT -> readStruct(in, depth - 1);
      case TType.LIST -> readList(in, depth - 1);
      case TType.MAP -> readMap(in, depth - 1);
      default -> {
        TProtocolUtil.skip(in, type, depth);
        yield EMPTY;
      }
    };
  }

  private static List<Object> readList(TProtocol in, int depth) throws TException {
    TList header = in.readListBegin();
    List<Object> list = new ArrayList<>();
    for (int i = 0; i < header.size; i++) {
      list.add(readValue(in, header.elemType, depth));
    }
    in.readListEnd();
    return list;
  }

  private static Map<Object, Object> readMap(TProtocol in, int depth) throws TException {
    TMap header = in.readMapBegin();
    Map<Object, Object> map = new HashMap<>();
    for (int i = 0; i < header.size; i++) {
      map.put(readValue(in, header.keyType, depth), readValue(in, header.valueType, depth));
    }
    in.readMapEnd();
    return map;
  }

  private static void writeValue(TProtocol out, Object value) throws TException {
    switch (typeOf(value)) {
      case TType.STRING -> out.writeString((String) value);
      case TType.I32 -> out.writeI32((Integer) value);
      case TType.STRUCT -> ((ThriftStruct) value).write(out);
      default -> {
        List<?> list = (List<?>) value;
        out.writeListBegin(new TList(typeOf(list.get(0)), list.size()));
        for (Object element : list) {
          writeValue(out, element);
        }
        out.writeListEnd();
      }
    }
  }

  private static byte typeOf(Object value) {
    if (value instanceof String) {
      return TType.STRING;
    }
    if (value instanceof Integer) {
      return TType.I32;
    }
    return value instanceof ThriftStruct ? TType.STRUCT : TType.LIST;
  }
}
