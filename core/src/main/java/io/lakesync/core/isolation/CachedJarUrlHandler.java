package io.lakesync.core.isolation;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/**
 * Reads resources through the JDK's cache of open jars. ServiceLoader and Hadoop turn a
 * connection's caching off, which would reopen by name a jar whose file is already deleted.
 */
final class CachedJarUrlHandler extends URLStreamHandler {
  private CachedJarUrlHandler() {}

  static URL wrap(URL resource) {
    try {
      return new URL(resource.getProtocol(), "", -1, resource.getFile(), new CachedJarUrlHandler());
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Turns caching on explicitly, since any library in Pinot's process may change the default. */
  static URLConnection throughCache(String url) throws IOException {
    URLConnection connection = new URL(url).openConnection();
    connection.setUseCaches(true);
    return connection;
  }

  @Override
  protected URLConnection openConnection(URL resource) {
    return new URLConnection(resource) {
      @Override
      public void connect() {}

      @Override
      public InputStream getInputStream() throws IOException {
        return throughCache(url.toExternalForm()).getInputStream();
      }
    };
  }
}
