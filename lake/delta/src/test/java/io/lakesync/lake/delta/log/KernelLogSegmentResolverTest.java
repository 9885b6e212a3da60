package io.lakesync.lake.delta.log;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delta.kernel.defaults.engine.hadoopio.HadoopFileIO;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files are named in short here: a version has one digit, and "1of2" is a checkpoint's part. */
class KernelLogSegmentResolverTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          0.json 0.crc 1.json 2.json.tmp 2.tmp.json,             ,  , 1.json 0.json
          1.json 1.checkpoint.parquet 2.json,                    ,  , 2.json 1.checkpoint.parquet
          1.checkpoint.parquet 2.json,                          1,  , 2.json 1.checkpoint.parquet
          1.json 1.checkpoint.a-b.json,                         1,  , 1.checkpoint.a-b.json
          1.json 1.checkpoint.a-b.parquet,                       ,  , 1.checkpoint.a-b.parquet
          1.json 1.checkpoint.1of2 1.checkpoint.2of2,           1,  , 1.checkpoint.1of2 1.checkpoint.2of2
          0.json 1.json 1.checkpoint.1of2 1.checkpoint.2of3,    1,  , 1.json 0.json
          0.json 1.json 1.checkpoint.empty.parquet,              ,  , 1.json 0.json
          0.json 1.json 1.checkpoint.parquet,                   1, 0, 0.json
          1.json 1.checkpoint.parquet 2.json 3.json,            3,  , 3.json 2.json 1.checkpoint.parquet
          0.json,                              999999999999999999,  , 0.json
          0.json 1.json 2.json 3.json 1.2.compacted.json,        ,  , 3.json 1.2.compacted.json 0.json
          0.json 1.json 2.json 1.2.compacted.json,               , 1, 1.json 0.json
          0.json 1.json 1.1.compacted.json 1.0.compacted.json,   ,  , 1.json 0.json
          0.json 1.json 0.1.compacted.json=empty,                ,  , 1.json 0.json
          """)
  void aVersionStartsAtItsNewestCompleteCheckpointInAnyLocale(
      String files, @Nullable Long hint, @Nullable Long version, String expected)
      throws IOException {
    List<String> names = Arrays.stream(expected.split(" ")).map(this::fullName).toList();
    Locale before = Locale.getDefault();
    try {
      for (Locale locale : List.of(before, Locale.forLanguageTag("ar-EG"))) {
        // A new folder, so that Kernel chooses again.
        root = root.resolve(locale.toLanguageTag());
        write(files, hint);
        Locale.setDefault(locale);
        assertThat(resolve(version).actionFiles()).map(ListedFile::name).isEqualTo(names);
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          0.json 2.json,                       ,  , 1
          0.json 2.json,                       , 1, 1
          0.json 2.json 1.2.compacted.json,    ,  , 1
          3.json 3.checkpoint.1of2,           3,  , 0
          3.json 3.checkpoint.parquet 5.json, 3,  , 4
          0.json 3.checkpoint.parquet,         ,  , 3
          2.json 3.json 3.checkpoint.parquet, 3, 2, 0
          3.json 3.checkpoint.parquet,        3, 1, 0
          """)
  void aMissingCommitIsNamed(
      String files, @Nullable Long hint, @Nullable Long version, long missing) throws IOException {
    write(files, hint);

    assertThatThrownBy(() -> resolve(version))
        .hasMessageContaining("commit " + missing + ", which is missing");
  }

  @ParameterizedTest
  @CsvSource({", 2", "1, 2", "1, 999999999999999998", "999999999999999999, 999999999999999998"})
  void aVersionBeyondTheLogIsRefusedWithoutASearch(@Nullable Long hint, long version)
      throws IOException {
    write("0.json 1.json 1.checkpoint.parquet", hint);

    assertThatThrownBy(() -> resolve(version)).hasMessageContaining("Choose one up to 1.");
  }

  @Test
  void kernelIsAskedAgainOnlyOnceTheListingChanges() throws IOException {
    write("0.json 1.json 1.checkpoint.parquet", 1L);
    DeltaLogSegment latest = resolve(null);
    DeltaLogSegment pinned = resolve(0L);
    assertThat(resolve(null)).isSameAs(latest);
    assertThat(resolve(0L)).isSameAs(pinned);

    write("2.json", 1L);
    assertThat(resolve(null).version()).isEqualTo(2);
    assertThat(resolve(0L)).isEqualTo(pinned);
    Files.writeString(root.resolve("_delta_log/" + fullName("0.json")), "rewritten");
    assertThat(resolve(0L).commit().size()).isEqualTo("rewritten".length());
  }

  private DeltaLogSegment resolve(@Nullable Long version) throws IOException {
    try (TableStorage storage = TableStorage.open(new Location("file:" + root, Map.of()))) {
      return new KernelLogSegmentResolver(
              storage,
              new HadoopFileIO(storage.configuration()),
              new org.apache.hadoop.fs.Path(storage.root(), "_delta_log"),
              new CatalogCommitFiles(Optional.empty()))
          .resolve(Optional.ofNullable(version));
    }
  }

  private void write(String files, @Nullable Long hint) throws IOException {
    Path log = Files.createDirectories(root.resolve("_delta_log"));
    for (String name : files.split(" ", -1)) {
      Files.writeString(
          log.resolve(fullName(name.replace("=empty", ""))), name.contains("empty") ? "" : "x");
    }
    if (hint != null) {
      Files.writeString(log.resolve("_last_checkpoint"), "{\"version\":" + hint + "}");
    }
  }

  private String fullName(String shortName) {
    return Arrays.stream(shortName.split("\\.", -1))
        .map(part -> part.matches("\\d") ? "0".repeat(19) + part : part)
        .map(part -> part.replaceAll("(\\d)of(\\d)", "000000000$1.000000000$2.parquet"))
        .collect(joining("."));
  }
}
