package io.lakesync.executor.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** 64-bit hashes of stored values. They guard against accidents, and not against forgery. */
final class ValueHashFunctions {
  private ValueHashFunctions() {}

  /** Hashes a value of a Java type that a segment stores, or an array of those. */
  static long of(Object value) {
    if (value instanceof Object[] values) {
      long hash = values.length;
      for (Object item : values) {
        hash = mix(hash) + of(item);
      }
      return mix(hash);
    }
    if (value instanceof byte[] bytes) {
      long hash = bytes.length;
      ByteBuffer rest = ByteBuffer.wrap(bytes);
      while (rest.hasRemaining()) {
        hash = mix(hash) + (rest.remaining() >= Long.BYTES ? rest.getLong() : rest.get());
      }
      return mix(hash);
    }
    if (value instanceof String text) {
      return of(text.getBytes(UTF_8));
    }
    if (value instanceof BigDecimal decimal) {
      return of(decimal.stripTrailingZeros().toString());
    }
    if (value instanceof Double || value instanceof Float) {
      return mix(Double.doubleToLongBits(((Number) value).doubleValue()));
    }
    return mix(((Number) value).longValue());
  }

  /** Hashes JSON text, ignoring the order of each object's members. */
  static long ofJson(String json) {
    record Enclosing(long current, long members, boolean object) {}
    Deque<Enclosing> enclosing = new ArrayDeque<>();
    long current = 0;
    long members = 0;
    boolean object = false;
    boolean quoted = false;
    boolean escaped = false;
    for (int i = 0; i < json.length(); i++) {
      char next = json.charAt(i);
      if (!quoted && (next == '{' || next == '[')) {
        enclosing.push(new Enclosing(current, members, object));
        current = next;
        members = 0;
        object = next == '{';
      } else if (!quoted && next == ',' && object) {
        members += mix(current);
        current = '{';
      } else if (!quoted && next == (object ? '}' : ']') && !enclosing.isEmpty()) {
        Enclosing outer = enclosing.pop();
        current = mix(outer.current) + mix(members + mix(current));
        members = outer.members;
        object = outer.object;
      } else {
        current = mix(current) + next;
        quoted ^= next == '"' && !escaped;
        escaped = next == '\\' && !escaped;
      }
    }
    // JSON that was truncated to a maxLength leaves brackets open.
    long hash = mix(current) + members;
    for (Enclosing outer : enclosing) {
      hash = mix(hash) + mix(outer.current) + outer.members;
    }
    return mix(hash);
  }

  /** SplitMix64's step: one to one, and every bit of the input moves every bit of the result. */
  static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
