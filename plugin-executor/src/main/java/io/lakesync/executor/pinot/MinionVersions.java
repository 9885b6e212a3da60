package io.lakesync.executor.pinot;

import java.io.File;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.InstanceConfig;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.minion.event.MinionEventObserver;
import org.apache.pinot.segment.local.recordtransformer.DataTypeTransformer;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The minion's calls that differ between Pinot versions. */
public final class MinionVersions {
  private static final Logger LOG = LoggerFactory.getLogger(MinionVersions.class);

  private static final String COMMON = "org.apache.pinot.common.utils.";

  private MinionVersions() {}

  /** A builder that stores rows as given. Pinot's usual one cuts strings and rewrites NaN. */
  public static SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    List<Object> arguments =
        new ArrayList<>(List.of(config, new RecordReaderSegmentCreationDataSource(rows)));
    // Pinot 1.2 alone takes a pipeline of enrichers too.
    Optional<Class<?>> enrichers =
        Calls.type("org.apache.pinot.spi.recordenricher.RecordEnricherPipeline");
    for (Class<?> pipeline :
        Stream.concat(Stream.of(TransformPipeline.class), enrichers.stream()).toList()) {
      arguments.add(Calls.callWithAny(pipeline, "getPassThroughPipeline", config.getTableName()));
    }
    Calls.callWithAny(driver, "init", arguments.toArray());
    return driver;
  }

  /** Pinot's own conversion, in place, of a row's value to this column's type. */
  public static Consumer<GenericRow> typeConversion(FieldSpec column) {
    Schema schema = new Schema();
    schema.addField(column);
    TableConfig table = new TableConfigBuilder(TableType.OFFLINE).setTableName("any").build();
    try {
      Object transformer = Calls.makeWithAny(DataTypeTransformer.class, table, schema);
      Method transform = DataTypeTransformer.class.getMethod("transform", GenericRow.class);
      return row -> {
        try {
          transform.invoke(transformer, row);
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(e);
        }
      };
    } catch (Exception e) {
      throw new IllegalStateException("This Pinot converts types another way", e);
    }
  }

  /** Whether servers give a column the table config's encoding as they load a segment. */
  public static boolean serversChangeEncodings() {
    return Calls.type("org.apache.pinot.segment.local.segment.index.loader.ForwardIndexHandler")
        .isPresent();
  }

  /**
   * Whether every controller and server takes a segment packed with zstd. They do since 1.3, and
   * since 1.4 each records its version.
   */
  public static boolean clusterTakesZstd() throws Exception {
    if (!Calls.has(MinionContext.class, "getHelixManager")) {
      return false;
    }
    HelixManager helix = (HelixManager) Calls.call(MinionContext.getInstance(), "getHelixManager");
    HelixDataAccessor data = helix.getHelixDataAccessor();
    return data.<InstanceConfig>getChildValues(data.keyBuilder().instanceConfigs(), true).stream()
        .allMatch(instance -> instance.getRecord().getSimpleField("pinotVersion") != null);
  }

  /** Unpacks an archive of one folder into another, and returns the unpacked one. */
  public static Path unpack(Path archive, Path into) throws Exception {
    Class<?> tar =
        Calls.type(COMMON + "TarCompressionUtils", COMMON + "TarGzCompressionUtils").orElseThrow();
    List<?> files = (List<?>) Calls.call(tar, "untar", archive.toFile(), into.toFile());
    return ((File) files.get(0)).toPath();
  }

  /** What {@code pinot.minion.tls.*} sets up, or else the JDK's default. */
  public static SSLContext sslContext() {
    Class<?> tls = Calls.type(COMMON + "tls.TlsUtils", COMMON + "TlsUtils").orElseThrow();
    try {
      return (SSLContext) tls.getMethod("getSslContext").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Pinot has no getSslContext", e);
    }
  }

  /** Pinot 1.x's observer, which keeps a task's progress in this storage. */
  public static MinionEventObserver progressObserver(Object storage) {
    try {
      Object observer =
          Calls.makeWithAny(Class.forName("org.apache.pinot.minion.event.MinionProgressObserver"));
      Calls.call(observer, "init", storage);
      return (MinionEventObserver) observer;
    } catch (Exception e) {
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
}
