package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Digest;
import io.lakesync.lake.common.Refusal;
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

/** Loads payload classes: Hudi's own, and those in the user's jar, which no other table sees. */
@SuppressWarnings("rawtypes") // The class is only known by its name.
final class PayloadJar implements Closeable {
  private static final String SETTING = "hudi.ingestion.table.payloadJar";

  private final @Nullable String path;
  private @Nullable URLClassLoader loader;
  private String digest = "";

  PayloadJar(@Nullable String path) {
    this.path = path;
  }

  /** Identifies the class's code: empty for one of Hudi's. Refuses a class that cannot be used. */
  synchronized String digestFor(String className) throws IOException {
    return load(className).getDeclaringClass().getClassLoader() == loader ? digest : "";
  }

  synchronized Constructor<? extends HoodieRecordPayload> constructor(
      String className, String plannedDigest) throws IOException {
    if (!digestFor(className).equals(plannedDigest)) {
      throw new Refusal(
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
      throw new Refusal(
          "it merges with the payload class %s, which LakeSync does not have. Set %s to a jar that holds it, on every controller and minion."
              .formatted(className, SETTING));
    } catch (NoSuchMethodException | ClassCastException | LinkageError e) {
      throw new Refusal(
          "its payload class %s cannot be used (%s). It must implement HoodieRecordPayload, have a public constructor of a GenericRecord and a Comparable, and come with the classes that it needs."
              .formatted(className, e));
    }
  }

  private ClassLoader loader() throws IOException {
    ClassLoader ours = PayloadJar.class.getClassLoader();
    if (path == null) {
      return ours;
    }
    if (loader == null) {
      Path jar = Path.of(path);
      if (!Files.isRegularFile(jar)) {
        throw new Refusal(
            "%s names %s, which is not a file here. Put the jar on every controller and minion."
                .formatted(SETTING, path));
      }
      digest = Digest.of(Files.readAllBytes(jar));
      loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ours);
    }
    return loader;
  }
}
