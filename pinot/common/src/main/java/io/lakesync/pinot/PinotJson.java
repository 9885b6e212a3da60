package io.lakesync.pinot;

import io.lakesync.core.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * JSON through Pinot's own mapper. Pinot's distributions relocate Jackson, so the plugin may name
 * none of its types, not even an exception.
 */
public final class PinotJson {
  private PinotJson() {}

  public static String toJson(Object value) {
    try {
      return JsonUtils.objectToString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JsonObject parseObject(String json) {
    return JsonObject.of(fromJson(json, Map.class));
  }

  public static <T> T fromJson(String json, Class<T> type) {
    try {
      return JsonUtils.stringToObject(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
