package io.lakesync.sandbox;

import java.lang.reflect.Field;
import java.net.InetAddress;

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

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
