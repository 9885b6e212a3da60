package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pinot's ingestion functions, against the same sums done by Spark. */
@ResourceLock(Locks.SHARED_CLUSTER)
class TransformsIT {
  private static final Pinot PINOT = Sandbox.shared().pinot();
  private static final DeltaSource SOURCE =
      DeltaSource.local()
          .create(
              "SELECT id, IF(id = 2, NULL, id * 10) AS cents, repeat('x', 600) || id AS note,"
                  + " double('NaN') AS odd, timestamp_seconds(id * 100000) AS placed,"
                  + " named_struct('city', 'c' || id) AS address, 'secret-' || id AS code"
                  + " FROM range(6)");
  private static final String FUNCTIONS =
      """
      {"filterConfig": {"filterFunction": "strcmp(city, 'c4') = 0"},
       "transformConfigs": [
         {"columnName": "euros", "transformFunction": "divide(cents, %s)"},
         {"columnName": "twice", "transformFunction": "times(euros, 2)"},
         {"columnName": "midnight", "transformFunction": "fromEpochDays(days)"},
         {"columnName": "exact", "transformFunction": "plus(euros, 0)"},
         {"columnName": "rough", "transformFunction": "plus(cents, 0)"},
         {"columnName": "special", "transformFunction": "startsWith(code, 'secret-1')"},
         {"columnName": "raw", "transformFunction": "toUtf8(code)"},
         {"columnName": "words", "transformFunction": "split(code, '-')"},
         {"columnName": "backwards", "transformFunction": "reverse(note)"},
         {"columnName": "city", "transformFunction": "jsonPathString(address, '$.city')"}]}
      """;

  @Test
  void transformsAndBothFiltersApplyAndAChangedTransformRebuilds() {
    String query =
        """
        SELECT id, note, odd, cents / %1$s AS euros, cents / %1$s * 2 AS twice,
          reverse(note) AS backwards, address.city, unix_date(date(placed)) AS days,
          timestamp(date(placed)) AS midnight, CAST(cents / %1$s AS DECIMAL(9, 2)) AS exact,
          float(cents) AS rough, code = 'secret-1' AS special, binary(code) AS raw
        FROM $T WHERE id NOT IN (0, 4)
        """;
    Rows expected = SOURCE.query(query.formatted(4));
    TableDefinition definition =
        SOURCE
            .definition(expected)
            .multiValue("words", "STRING")
            .configure("/ingestionConfig", FUNCTIONS.formatted(4))
            .configure("/tableIndexConfig", "{\"noDictionaryColumns\": [\"odd\"]}")
            .configure("/tableIndexConfig", "{\"sortedColumn\": [\"backwards\"]}")
            .set("lakesync.filter", "code <> 'secret-0'");
    definition.field("days").put("transformFunction", "toEpochDays(placed)");
    try (Mirror mirror = PINOT.create(definition)) {
      mirror.sync().assertHolds(expected);
      mirror.edit(table -> table.configure("/ingestionConfig", FUNCTIONS.formatted(8)));
      mirror.sync().assertHolds(SOURCE.query(query.formatted(8)));
      assertThat(mirror.count("words = 'secret' AND words = '3'")).isOne();
      mirror.assertVerifies();
    }
  }

  /** Pinot 1.x refuses some as the table is saved. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "plus(code, 1)        | fails on a row of the source, with NumberFormatException",
        "plus(missing, 1)     | reads \"missing\"",
        "plus(now(), id)      | calls now",
        "Groovy({id + 1}, id) | controller.disable.ingestion.groovy"
      })
  void aFunctionThatCannotApplyIsNamedAndNoValueIsShown(String function, String words)
      throws IOException {
    TableDefinition definition =
        TableDefinition.of("delta", SOURCE.uri(), List.of()).column("made", "LONG");
    definition.field("made").put("transformFunction", function);
    assertThat(refusal(definition).replace("\\\"", "\""))
        .contains("\"made\"", words)
        .doesNotContain("secret-");
    assertThat(Files.readString(Sandbox.shared().log()))
        .doesNotContain("\"secret-0\"", "[secret-0");
  }

  private static String refusal(TableDefinition definition) {
    try (Mirror mirror = PINOT.create(definition)) {
      return mirror.syncError();
    } catch (Pinot.Rejected e) {
      return e.getMessage();
    }
  }
}
