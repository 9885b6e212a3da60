package io.lakesync.lake.hudi;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.hudi.reading.HudiSnapshotReadSpec;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A segment that the first release built is kept if its slices' ids and its columns' read rules are
 * unchanged. So those may change only where that release's rows could be wrong. The expected hashes
 * were computed by that release.
 */
class HudiUpgradeTest {
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "mor", "hoodie.table.type=MERGE_ON_READ",
          "hudi1", "hoodie.timeline.history.path=history",
          "parted", "hoodie.table.partition.fields=region",
          "ordered", "hoodie.table.precombine.field=region",
          "dropped", "hoodie.datasource.write.drop.partition.columns=true",
          "timed",
              "hoodie.table.keygenerator.class=org.apache.hudi.keygen.TimestampBasedKeyGenerator",
          "custom", "hoodie.table.keygenerator.type=CUSTOM",
          "simple", "hoodie.table.partition.fields=region:SIMPLE");

  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                  | micros | ''           | df997196 | ''
          mor                 | micros | ''           | df997196 | ''
          hudi1               | millis | ''           | aa2051fa | ''
          parted timed        | micros | 2024/01      | fc9c3fe5 | ''
          ''                  | millis | ''           | df997196 | at
          mor                 | millis | ''           | df997196 | at
          parted              | micros | us           | a95db5d7 | region
          parted mor hudi1    | micros | us           | a95db5d7 | region
          parted mor          | micros | us           | a95db5d7 | ''
          parted mor          | micros | __HIVE_DEFAULT_PARTITION__ | 2966051b | slice
          parted ordered hudi1 | micros | us           | a95db5d7 | ''
          parted custom       | micros | us           | a95db5d7 | ''
          simple custom hudi1 | micros | us           | a95db5d7 | region
          parted dropped      | micros | region=a%41  | fe5eb5a9 | ''
          parted dropped      | micros | a=b          | 7b20ddd3 | slice
          """)
  void onlyWhatIsReadDifferentlyHasANewId(
      String traits, String unit, String partition, String slice, String changed)
      throws IOException {
    write(traits, unit, partition);
    List<String> found = new ArrayList<>();
    try (LakeTable table = new HudiFormat().open(new Location("file:" + root, Map.of()))) {
      Snapshot snapshot = table.latest();
      List<Slice> slices = new ArrayList<>();
      table.slices(snapshot, slices::add);
      assertThat(slices).hasSize(1);
      if (!ContentDigest.of(slices.get(0).id()).startsWith(slice)) {
        found.add("slice");
      }
      assertThat(snapshot.columns()).map(Field::physicalId).containsExactly("region", "at");
      snapshot.columns().stream()
          .filter(column -> !column.readRule().isEmpty())
          .map(Field::name)
          .forEach(found::add);
    }
    assertThat(String.join(" ", found)).isEqualTo(changed);
  }

  @ParameterizedTest
  @CsvSource({"parted dropped, true", "parted, false"})
  void theReadStateOfAReleasedPlanStillOpens(String traits, boolean fromFolder) throws IOException {
    write(traits, "millis", "us");
    try (LakeTable table = new HudiFormat().open(new Location("file:" + root, Map.of()))) {
      HudiSnapshotReadSpec current = HudiSnapshotReadSpec.of(table.latest());
      String released =
          """
          {"committed":%s,"merge":null,
           "schema":{"avro":%s,"withIds":"","history":"","trustsTimeUnits":true},
           "partitioning":{"names":["region"],"dropped":%s,"slashesInDates":false}}
          """
              .formatted(
                  CanonicalJsonCodec.write(current.committed()),
                  CanonicalJsonCodec.write(current.schema().avro()),
                  fromFolder);
      HudiSnapshotReadSpec state = CanonicalJsonCodec.read(released, HudiSnapshotReadSpec.class);

      assertThat(state.schema()).isEqualTo(current.schema());
      assertThat(
              state
                  .partitioning()
                  .values("us", new HudiSchemaWithNameHistory(state.schema()).columns()))
          .isEqualTo(fromFolder ? Map.of("region", Optional.of("us")) : Map.of());
    }
  }

  @ParameterizedTest
  @CsvSource({"ts, false", "at, true"})
  void aSliceWithLogsIsMarkedIfItsOrderingFieldIsInMilliseconds(String ordering, boolean marked)
      throws IOException {
    String schema =
        """
        {"type": "record", "name": "row", "fields": [{"name": "id", "type": "string"}, \
        {"name": "ts", "type": "long"}, \
        {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}}]}\
        """;
    HandwrittenHudiTable written =
        new HandwrittenHudiTable(
            root,
            "hoodie.table.create.schema=" + schema,
            "hoodie.table.precombine.field=" + ordering);
    try (LakeTable table = written.rows("100", "a 1 x").commit("100").open()) {
      List<Slice> slices = new ArrayList<>();
      table.slices(table.latest(), slices::add);

      assertThat(slices).map(slice -> slice.id().endsWith("@millis")).containsExactly(marked);
    }
  }

  private void write(String traits, String unit, String partition) throws IOException {
    String schema =
        """
        {"type": "record", "name": "row", "fields": [{"name": "region", "type": "string"}, \
        {"name": "at", "type": {"type": "long", "logicalType": "timestamp-%s"}}]}\
        """
            .formatted(unit);
    List<String> properties =
        new ArrayList<>(
            List.of(
                "hoodie.table.name=orders",
                "hoodie.table.version=6",
                "hoodie.table.type=COPY_ON_WRITE",
                "hoodie.populate.meta.fields=false",
                "hoodie.table.create.schema=" + schema));
    List.of(traits.split(" ", -1)).forEach(t -> properties.add(PROPERTIES.getOrDefault(t, "")));
    Path timeline = Files.createDirectories(root.resolve(".hoodie"));
    Files.write(timeline.resolve("hoodie.properties"), properties);
    Files.writeString(timeline.resolve("200.commit"), "");
    Path folder = Files.createDirectories(root.resolve(partition));
    Files.writeString(folder.resolve(".hoodie_partition_metadata"), "");
    Files.writeString(folder.resolve("group-0_0-1-1_100.parquet"), "never opened");
  }
}
