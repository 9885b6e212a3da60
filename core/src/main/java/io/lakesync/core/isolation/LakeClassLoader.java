package io.lakesync.core.isolation;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads the format readers and their libraries from the jars nested in the plugin jar. It shares
 * only the JDK, SLF4J and the lake API with Pinot.
 */
final class LakeClassLoader extends URLClassLoader {
  private static final List<String> SHARED = List.of("org.slf4j.", "io.lakesync.lake.api.");

  static {
    registerAsParallelCapable();
  }

  /** Pinot's loader is the parent only so that Log4j finds Pinot's logging configuration. */
  private LakeClassLoader(URL[] jars) {
    super("lakesync", jars, LakeClassLoader.class.getClassLoader());
  }

  static LakeClassLoader create() throws IOException, URISyntaxException {
    List<Path> jars = NestedJarExtractor.unpack();
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    LakeClassLoader loader = new LakeClassLoader(urls.toArray(URL[]::new));
    // Open every jar before its file is deleted. A search for a missing resource opens them for the
    // class loader. The JDK opens each again to read resources by URL, and caches that handle.
    loader.findResource("META-INF/lakesync/none");
    for (URL url : urls) {
      CachedJarUrlHandler.throughCache("jar:" + url + "!/").connect();
    }
    NestedJarExtractor.unlink(jars);
    return loader;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (SHARED.stream().anyMatch(name::startsWith)) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try {
        return getPlatformClassLoader().loadClass(name);
      } catch (ClassNotFoundException notInTheJdk) {
        return findClass(name);
      }
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : getPlatformClassLoader().getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return findResources(name);
  }

  @Override
  public @Nullable URL findResource(String name) {
    URL found = super.findResource(name);
    return found == null ? null : CachedJarUrlHandler.wrap(found);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    return Collections.enumeration(
        Collections.list(super.findResources(name)).stream()
            .map(CachedJarUrlHandler::wrap)
            .toList());
  }
}
