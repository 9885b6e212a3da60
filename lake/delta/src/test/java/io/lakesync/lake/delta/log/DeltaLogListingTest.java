package io.lakesync.lake.delta.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.storage.ListedFile;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaLogListingTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          0.json 0.crc 1.json 2.json.tmp 0.1.compacted.json,  , 0.json 1.json
          1.json 1.checkpoint.parquet 2.json,                 , 1.checkpoint.parquet 2.json
          1.json 1.checkpoint.a-b.json,                       , 1.checkpoint.a-b.json
          1.json 1.checkpoint.a-b.parquet,                    , 1.checkpoint.a-b.parquet
          1.json 1.checkpoint.1of2 1.checkpoint.2of2,         , 1.checkpoint.1of2 1.checkpoint.2of2
          0.json 1.json 1.checkpoint.1of2 1.checkpoint.2of3,  , 0.json 1.json
          0.json 1.json 1.checkpoint.empty.parquet,           , 0.json 1.json
          0.json 1.json 1.checkpoint.parquet,                0, 0.json
          """)
  void aVersionStartsAtItsNewestCompleteCheckpoint(String files, Long version, String expected) {
    assertThat(listing(files).logSegment(Optional.ofNullable(version)).actionFiles())
        .containsExactly(
            Arrays.stream(expected.split(" "))
                .map(DeltaLogListingTest::file)
                .toArray(ListedFile[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          0.json 2.json,                       , 1
          3.json 3.checkpoint.1of2,            , 0
          3.json 3.checkpoint.parquet 5.json,  , 4
          0.json 3.checkpoint.parquet,         , 3
          2.json 3.json 3.checkpoint.parquet, 2, 0
          """)
  void aMissingCommitIsNamed(String files, Long version, long missing) {
    assertThatThrownBy(() -> listing(files).logSegment(Optional.ofNullable(version)))
        .hasMessageContaining("commit " + missing + ", which is missing");
  }

  private static DeltaLogListing listing(String files) {
    return new DeltaLogListing(
        Arrays.stream(files.split(" ")).map(DeltaLogListingTest::file).toList());
  }

  private static ListedFile file(String shortName) {
    String name = shortName.replaceAll("(\\d)of(\\d)", "000000000$1.000000000$2.parquet");
    return new ListedFile("0".repeat(19) + name, name.contains("empty") ? 0 : 1, 1, "");
  }
}
