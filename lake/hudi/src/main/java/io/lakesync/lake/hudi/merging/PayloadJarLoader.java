package io.lakesync.lake.hudi.merging;

import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.generic.GenericRecord;
import org.apache.hudi.common.model.HoodieRecordPayload;
import org.jspecify.annotations.Nullable;

/**
 * Loads payload classes, either Hudi's own or those in the user's jar. The jar gets its own class
 * loader, so no other table sees its classes.
 */
@SuppressWarnings("rawtypes") // A class that is loaded by name has a raw type.
public final class PayloadJarLoader implements Closeable {
  private static final String SETTING = "hudi.ingestion.table.payloadJar";

  private final @Nullable String path;
  private @Nullable URLClassLoader loader;
  private String digest = "";

  public PayloadJarLoader(@Nullable String path) {
    this.path = path;
  }

  /**
   * A digest of the jar that holds the class, or empty for one of Hudi's own classes. Refuses a
   * class that cannot be used.
   */
  synchronized String digestFor(String className) throws IOException {
    return load(className).getDeclaringClass().getClassLoader() == loader ? digest : "";
  }

  synchronized Constructor<? extends HoodieRecordPayload> constructor(
      String className, String plannedDigest) throws IOException {
    if (!digestFor(className).equals(plannedDigest)) {
      throw new ReadRefusedException(
          "the jar %s differs from the one that this sync was planned with. Put the same jar on every controller and minion."
              .formatted(path));
    }
    return load(className);
  }

  @Override
  public synchronized void close() throws IOException {
    if (loader != null) {
      loader.close();
    }
  }

  private Constructor<? extends HoodieRecordPayload> load(String className) throws IOException {
    try {
      return Class.forName(className, false, loader())
          .asSubclass(HoodieRecordPayload.class)
          .getConstructor(GenericRecord.class, Comparable.class);
    } catch (ClassNotFoundException e) {
      throw new ReadRefusedException(
          "it merges with the payload class %s, which LakeSync does not have. Set %s to a jar that holds it, on every controller and minion."
              .formatted(className, SETTING));
    } catch (NoSuchMethodException | ClassCastException | LinkageError e) {
      throw new ReadRefusedException(
          "its payload class %s cannot be used (%s). It must implement HoodieRecordPayload, have a public constructor of a GenericRecord and a Comparable, and come with the classes that it needs."
              .formatted(className, e));
    }
  }

  private ClassLoader loader() throws IOException {
    ClassLoader ours = PayloadJarLoader.class.getClassLoader();
    if (path == null) {
      return ours;
    }
    if (loader == null) {
      Path jar = Path.of(path);
      if (!Files.isRegularFile(jar)) {
        throw new ReadRefusedException(
            "%s names %s, which is not a file here. Put the jar on every controller and minion."
                .formatted(SETTING, path));
      }
      digest = ContentDigest.of(Files.readAllBytes(jar));
      loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ours);
    }
    return loader;
  }
}
