package io.lakesync.core.isolation;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/**
 * Reads a resource from the jar that the JDK holds open. ServiceLoader and Hadoop turn off a
 * connection's caching, which would open the unlinked jar anew by its name.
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

  /** Whatever the JVM's default, which any library in Pinot's process may change. */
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
