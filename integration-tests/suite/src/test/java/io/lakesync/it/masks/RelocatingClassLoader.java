package io.lakesync.it.masks;

import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Loads Pinot as its official distributions have it, with Guava in another package. LakeSync's own
 * classes are loaded as they are.
 */
final class RelocatingClassLoader extends ClassLoader implements AutoCloseable {
  private static final String GUAVA = "com/google/common/";
  private static final String SHADED = "org/apache/pinot/shaded/";
  private static final Remapper RELOCATION =
      new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
          return name.startsWith(GUAVA) ? SHADED + name : name;
        }
      };

  /** Not a superclass, since Pinot would then try to reach into this one's private methods. */
  private final URLClassLoader jars;

  RelocatingClassLoader(List<Path> classPath) {
    super(getPlatformClassLoader());
    jars =
        new URLClassLoader(
            classPath.stream()
                .map(entry -> Unchecked.get(() -> entry.toUri().toURL()))
                .toArray(URL[]::new),
            null);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = name.replace('.', '/');
    try (InputStream file =
        jars.getResourceAsStream(path.replace(SHADED + GUAVA, GUAVA) + ".class")) {
      if (file == null || path.startsWith(GUAVA)) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = path.startsWith("io/lakesync/") ? file.readAllBytes() : relocate(file);
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static byte[] relocate(InputStream file) throws IOException {
    ClassWriter relocated = new ClassWriter(0);
    new ClassReader(file).accept(new ClassRemapper(relocated, RELOCATION), 0);
    return relocated.toByteArray();
  }

  @Override
  protected URL findResource(String name) {
    return jars.findResource(name);
  }

  @Override
  protected Enumeration<URL> findResources(String name) throws IOException {
    return jars.findResources(name);
  }

  @Override
  public void close() throws IOException {
    jars.close();
  }
}
