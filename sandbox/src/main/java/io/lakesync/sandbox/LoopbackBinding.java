package io.lakesync.sandbox;

import java.lang.reflect.Field;
import java.net.InetAddress;
import java.util.List;
import org.apache.pinot.core.transport.ListenerConfig;

/** Binds to loopback the listeners whose address Pinot has no setting for. */
final class LoopbackBinding {
  static final String HOST = "127.0.0.1";

  private LoopbackBinding() {}

  /**
   * The server binds its query port to the JDK's "any" address. The JDK caches that address, so
   * presetting the cache moves every such listener.
   */
  static void replaceAnyAddress() throws ReflectiveOperationException {
    Object resolver = field(InetAddress.class, "impl").get(null);
    field(resolver.getClass(), "anyLocalAddress").set(resolver, InetAddress.getLoopbackAddress());
  }

  /** The minion spells out 0.0.0.0. Pinot versions share this field, but not a constructor. */
  static void confine(List<ListenerConfig> listeners) throws ReflectiveOperationException {
    for (ListenerConfig listener : listeners) {
      field(ListenerConfig.class, "_host").set(listener, HOST);
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
