package io.lakesync.executor.dimension;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrimaryKeyValidatorTest {
  private static final List<String> BOTH = List.of("code", "rate");

  /** The two codes have the same hash. */
  @Test
  void aCompositeKeyMayRepeatEachOfItsColumns(@TempDir Path folder) throws Exception {
    Path segment = build(folder, row("Aa", 1), row("BB", 1), row("Aa", 2));

    assertThatCode(() -> PrimaryKeyValidator.check(segment, BOTH)).doesNotThrowAnyException();
    assertThatThrownBy(() -> PrimaryKeyValidator.check(segment, List.of("code")))
        .hasMessageContaining("primary key \"code\" = 'Aa',");
  }

  @Test
  void keysThatTheirTypeMakesEqualAreDuplicates(@TempDir Path folder) throws Exception {
    Path segment = build(folder, row("x", 0.5), row("y", 0.5), row("x", 0.500_000_000_1));

    assertThatThrownBy(() -> PrimaryKeyValidator.check(segment, BOTH))
        .hasMessageContaining("\"code\" = 'x' and \"rate\" = 0.5,");
  }

  @Test
  void oneNullInAKeyIsRefused(@TempDir Path folder) throws Exception {
    Path segment = build(folder, row("x", 1), row(null, 2));

    assertThatThrownBy(() -> PrimaryKeyValidator.check(segment, BOTH))
        .hasMessageContainingAll("\"code\" is null", "IS NOT NULL");
    assertThatCode(() -> PrimaryKeyValidator.check(segment, List.of("rate")))
        .doesNotThrowAnyException();
  }

  private static GenericRow row(@Nullable String code, double rate) {
    GenericRow row = new GenericRow();
    row.putValue("code", code);
    row.putValue("rate", rate);
    return row;
  }

  private static Path build(Path folder, GenericRow... rows) throws Exception {
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            new TableConfigBuilder(TableType.OFFLINE)
                .setTableName("rates")
                .setNullHandlingEnabled(true)
                .build(),
            new Schema.SchemaBuilder()
                .addSingleValueDimension("code", DataType.STRING)
                .addSingleValueDimension("rate", DataType.FLOAT)
                .build());
    config.setOutDir(folder.toString());
    config.setSegmentName("segment");
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(config, new GenericRowRecordReader(Stream.of(rows).toList()));
    driver.build();
    return folder.resolve("segment");
  }
}
