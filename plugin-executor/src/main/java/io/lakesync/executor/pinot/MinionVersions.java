package io.lakesync.executor.pinot;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.event.MinionEventObserver;
import org.apache.pinot.segment.local.recordtransformer.DataTypeTransformer;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The minion's calls that differ between Pinot versions. */
public final class MinionVersions {
  private static final Logger LOG = LoggerFactory.getLogger(MinionVersions.class);

  private MinionVersions() {}

  /** A builder that stores rows as given. Pinot's usual one cuts strings and rewrites NaN. */
  public static SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    Method passThrough = method(TransformPipeline.class, "getPassThroughPipeline", any -> true);
    Object pipeline = invoke(passThrough, null, config.getTableName());
    Method init =
        method(
            SegmentIndexCreationDriverImpl.class,
            "init",
            parameters -> parameters.contains(TransformPipeline.class));
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    invoke(init, driver, config, new RecordReaderSegmentCreationDataSource(rows), pipeline);
    return driver;
  }

  /** Pinot's own conversion, in place, of a row's value to this column's type. */
  public static Consumer<GenericRow> typeConversion(FieldSpec column) {
    Schema schema = new Schema();
    schema.addField(column);
    Constructor<?> constructor = DataTypeTransformer.class.getConstructors()[0];
    Object[] arguments =
        constructor.getParameterCount() == 1
            ? new Object[] {schema}
            : new Object[] {
              new TableConfigBuilder(TableType.OFFLINE).setTableName("any").build(), schema
            };
    Method transform =
        method(DataTypeTransformer.class, "transform", List.of(GenericRow.class)::equals);
    try {
      Object transformer = constructor.newInstance(arguments);
      return row -> {
        try {
          transform.invoke(transformer, row);
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(e);
        }
      };
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Pinot converts types another way", e);
    }
  }

  /** Whether servers give a column the table config's encoding as they load a segment. */
  public static boolean serversChangeEncodings() {
    String handler =
        "org/apache/pinot/segment/local/segment/index/loader/ForwardIndexHandler.class";
    return TransformPipeline.class.getClassLoader().getResource(handler) != null;
  }

  /** Writes the folder as a gzipped tar file. */
  public static void pack(Path folder, Path archive) throws Exception {
    Method pack =
        method(
            tar(),
            "createCompressedTarFile|createTarGzFile",
            List.of(File.class, File.class)::equals);
    invoke(pack, null, folder.toFile(), archive.toFile());
  }

  /** Unpacks an archive of one folder into another, and returns the unpacked one. */
  public static Path unpack(Path archive, Path into) throws Exception {
    Method unpack = method(tar(), "untar", List.of(File.class, File.class)::equals);
    List<?> files = (List<?>) invoke(unpack, null, archive.toFile(), into.toFile());
    return ((File) files.get(0)).toPath();
  }

  /** What {@code pinot.minion.tls.*} sets up, or else the JDK's default. */
  public static SSLContext sslContext() {
    Class<?> tls =
        firstOf(
            "org.apache.pinot.common.utils.tls.TlsUtils", "org.apache.pinot.common.utils.TlsUtils");
    try {
      return (SSLContext) tls.getMethod("getSslContext").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Pinot has no getSslContext", e);
    }
  }

  /** Pinot 1.x's observer, which keeps a task's progress in this storage. */
  public static MinionEventObserver progressObserver(Object storage) {
    Class<?> type = firstOf("org.apache.pinot.minion.event.MinionProgressObserver");
    try {
      Object observer = type.getConstructor().newInstance();
      method(type, "init", any -> true).invoke(observer, storage);
      return (MinionEventObserver) observer;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Pinot makes its progress observer another way", e);
    }
  }

  /** Shows a line of a task's progress in Pinot's console. 0.11 has no place for one. */
  public static void showProgress(PinotTaskConfig task, String line) {
    try {
      Class<?> registry = Class.forName("org.apache.pinot.minion.event.MinionEventObservers");
      Object observer =
          registry
              .getMethod("getMinionEventObserver", String.class)
              .invoke(
                  registry.getMethod("getInstance").invoke(null), task.getConfigs().get("TASK_ID"));
      MinionEventObserver.class
          .getMethod("notifyProgress", PinotTaskConfig.class, Object.class)
          .invoke(observer, task, line);
    } catch (ReflectiveOperationException e) {
      LOG.debug("This Pinot shows no progress", e);
    }
  }

  private static Class<?> tar() {
    return firstOf(
        "org.apache.pinot.common.utils.TarCompressionUtils",
        "org.apache.pinot.common.utils.TarGzCompressionUtils");
  }

  private static Class<?> firstOf(String... names) {
    for (String name : names) {
      try {
        return Class.forName(name);
      } catch (ClassNotFoundException e) {
        LOG.debug("This Pinot has no {}", name);
      }
    }
    throw new IllegalStateException("This Pinot has no " + names[0]);
  }

  private static Method method(Class<?> owner, String name, Predicate<List<Class<?>>> parameters) {
    return Arrays.stream(owner.getMethods())
        .filter(m -> m.getName().matches(name) && parameters.test(List.of(m.getParameterTypes())))
        .findAny()
        .orElseThrow(() -> new IllegalStateException("This Pinot has no " + name));
  }

  /** Passes as many of the arguments as this version takes, and null for any further ones. */
  private static Object invoke(Method method, @Nullable Object target, Object... arguments)
      throws Exception {
    try {
      return method.invoke(target, Arrays.copyOf(arguments, method.getParameterCount()));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
