package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static io.lakesync.lake.iceberg.IcebergTestTable.unpartitioned;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests a table with a version hint, to whose folder other writers add metadata files. */
class StaleVersionHintTest {
  private static final String CODEC = "write.metadata.compression-codec";

  @TempDir Path folder;
  private IcebergTestTable written;

  @BeforeEach
  void create() throws IOException {
    written =
        new IcebergTestTable(
            folder, FileFormat.AVRO, 2, unpartitioned(optional(1, "id", Types.IntegerType.get())));
    written.append(row(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "gzip"})
  void aTableIsRefusedFromItsCatalogsFirstCommitOn(String codec) {
    Registration catalog = new Registration();
    assertThat(written.rows()).containsExactly("1");

    Path committed = catalog.set(CODEC, codec);
    assertRefusedFor(committed);
  }

  @Test
  void aCatalogThatGoesOnFromTheHintedNumberIsNoticed() throws IOException {
    Files.copy(inMetadata("v2.metadata.json"), inMetadata("v4199.metadata.json"));
    Files.writeString(inMetadata("version-hint.text"), "4199");

    assertRefusedFor(Files.move(new Registration().set("a", "b"), numbered("04200")));
  }

  @Test
  void aCatalogWhoseClockIsBehindIsNoticed() throws IOException {
    Path committed = new Registration().set("a", "b");
    String earlier = "\"last-updated-ms\":" + (hinted().lastUpdatedMillis() - 1000);
    String json = Files.readString(committed).replaceFirst("\"last-updated-ms\":\\d+", earlier);
    Files.delete(committed);

    assertRefusedFor(Files.writeString(numbered("00000"), json));
  }

  @Test
  void aHalfWrittenFileNeitherRefusesATableNorHidesACommit() throws IOException {
    Path committed = new Registration().set("a", "b");
    Files.writeString(numbered("00001"), "{\"format-version\":");
    assertRefusedFor(committed);

    Files.delete(committed);
    assertThat(written.rows()).containsExactly("1");
  }

  @Test
  void aHintedWritersUnfinishedCommitIsNeitherMirroredNorRefused() throws IOException {
    written.append(row(2));
    Files.move(
        inMetadata("v3.metadata.json"),
        inMetadata("00012345-1234-4123-8123-123456789012.metadata.json"));
    Files.writeString(inMetadata("version-hint.text"), "2");

    assertThat(written.rows()).containsExactly("1");
  }

  @Test
  void aTableThatLeftItsCatalogOrIsCopiedFromOneFollowsItsHint() throws Exception {
    new Registration().set("a", "b");
    Thread.sleep(2); // Metadata records times in milliseconds.
    written.append(row(2));
    assertThat(written.rows()).containsExactlyInAnyOrder("1", "2");

    Files.copy(inMetadata("v3.metadata.json"), numbered("00001"));
    assertThat(written.rows()).containsExactlyInAnyOrder("1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s.metadata.json\n", "s3://moved/metadata/%s.metadata.json"})
  void aHintThatNamesAFileIsFollowedUntilALaterFileShowsItStale(String form) throws IOException {
    written.append(row(2));
    Registration catalog = new Registration();
    Path named = catalog.set("a", "first");
    Files.delete(inMetadata("v3.metadata.json"));
    String stem = named.getFileName().toString().replace(".metadata.json", "");
    Files.writeString(inMetadata("version-hint.text"), form.replace("%s", stem));
    assertThat(written.rows()).containsExactlyInAnyOrder("1", "2");

    assertRefusedFor(catalog.set("a", "b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v1.metadata.json", " 1\r\n"})
  void aHintThatNamesANumberedFileIsFollowedUpward(String hint) throws IOException {
    Files.writeString(inMetadata("version-hint.text"), hint);
    assertThat(written.rows()).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "private", "../private.json"})
  void anyOtherHintIsRefusedWithoutQuotingIt(String hint) throws IOException {
    Files.writeString(inMetadata("version-hint.text"), hint);
    assertThatThrownBy(written::rows)
        .hasMessageContaining("neither a version number nor a metadata file's name")
        .hasMessageNotContaining("private");
  }

  private void assertRefusedFor(Path file) {
    assertThatThrownBy(written::rows)
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll(
            file.getFileName().toString(), "hint is stale", "Name the table through that catalog");
  }

  private TableMetadata hinted() {
    return ((BaseTable) written.table).operations().current();
  }

  private Path numbered(String version) {
    return inMetadata(version + "-" + UUID.randomUUID() + ".metadata.json");
  }

  private Path inMetadata(String name) {
    return folder.resolve("metadata").resolve(name);
  }

  /**
   * The table as registered in a catalog. Iceberg's Hive, Glue and JDBC catalogs share this base
   * class.
   */
  private final class Registration extends BaseMetastoreTableOperations {
    private String pointer = hinted().metadataFileLocation();

    /** Commits a property, and returns the metadata file that this made. */
    Path set(String key, String value) {
      new BaseTable(this, tableName()).updateProperties().set(key, value).commit();
      return inMetadata(pointer.substring(pointer.lastIndexOf('/') + 1));
    }

    @Override
    protected void doRefresh() {
      refreshFromMetadataLocation(pointer);
    }

    @Override
    protected void doCommit(TableMetadata base, TableMetadata metadata) {
      pointer = writeNewMetadata(metadata, currentVersion() + 1);
    }

    @Override
    protected String tableName() {
      return "sales.orders";
    }

    @Override
    public FileIO io() {
      return written.table.io();
    }
  }
}
