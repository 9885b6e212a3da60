package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogSettingsTranslatorTest {
  @TempDir Path folder;

  @Test
  void aCatalogsSecretComesFromItsFileAndIsStruck() throws IOException {
    Path file = Files.writeString(folder.resolve("secret"), "open-sesame\n");
    for (String key : List.of("tokenFile", "clientSecretFile")) {
      Location location =
          parse(
              "name=a.b.c catalog.uri=HTTPS://c.test/api/ s3.region=x catalog." + key + "=" + file);

      assertThat(location).hasToString("https://c.test/api#a.b.c");
      assertThat(location.options()).containsEntry("fs.s3a.endpoint.region", "x");
      assertThat(SecretRedactor.of(location).redact("saw open-sesame at a.b.c"))
          .isEqualTo("saw **** at a.b.c");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name=a.b                                             | catalog.uri is not set
          name=a.b uri=/data/b catalog.type=glue               | table.uri is for a table with a path
          name=a.b fs=S3 catalog.type=glue                     | table.fs is for a table with a path. Remove it
          uri=/data/b catalog.uri=http://c                     | catalog.uri is for a table in a catalog
          name=b catalog.uri=http://c                          | such as sales.orders
          name=a.b.c catalog.type=glue                         | the database and the table
          name=a.b catalog.type=unity                          | Give one of rest, glue, hive.
          name=a.b catalog.type=glue catalog.warehouse=w       | does not apply to a glue catalog
          name=a.b catalog.uri=http://c catalog.id=1           | does not apply to a rest catalog
          name=a.b catalog.uri=http://c catalog.clientId=me    | needs a client's secret
          name=a.b catalog.uri=http://me:hidden@c              | holds credentials
          name=a.b catalog.uri=http://c?token=hidden           | with no query
          name=a.b catalog.uri=http://c catalog.token=hidden   | has no setting
          name=a.b catalog.type=glue catalog.lakeFormation=yes | Give true or false
          """)
  void whatIsAmbiguousOrWouldBeIgnoredIsRefused(String settings, String reason) {
    assertThatThrownBy(() -> parse(settings))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hidden");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELTA   | name=a.b catalog.uri=http://c                                | type is not set. Give one of glue, hive, unity.
          HUDI    | name=a.b catalog.type=unity                                  | Give one of glue, hive.
          DELTA   | name=a.b catalog.type=unity catalog.uri=http://c             | such as main.sales.orders
          DELTA   | name=a.b.c catalog.type=unity catalog.warehouse=w            | does not apply to a unity catalog
          HUDI    | name=a.b catalog.type=hive                                   | catalog.uri is not set
          HUDI    | name=a.b catalog.type=hive catalog.uri=http://c?t=hidden     | thrift://host:9083
          HUDI    | name=a.b catalog.type=hive catalog.uri=thrift://c:99999      | thrift://host:9083
          HUDI    | name=a.b catalog.type=hive catalog.tokenFile=/t              | does not apply to a hive catalog
          ICEBERG | name=a.b catalog.uri=http://c catalog.signingName=glue       | needs a region
          ICEBERG | name=a.b catalog.signingName=glue catalog.tokenFile=/t       | Remove one
          """)
  void eachFormatAndCatalogTakesOnlyItsOwnSettings(TaskType type, String settings, String reason) {
    assertThatThrownBy(() -> parse(type, settings))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hidden");
  }

  @Test
  void aMetastoresAddressesAreTakenAsHiveTakesThem() {
    assertThat(
            parse(
                TaskType.HUDI,
                "name=a.b catalog.type=HIVE catalog.uri=Thrift://M1/,thrift://m2:1/"))
        .hasToString("thrift://m1:9083,thrift://m2:1#a.b");
  }

  private static Location parse(String settings) {
    return parse(TaskType.ICEBERG, settings);
  }

  private static Location parse(TaskType type, String settings) {
    return MirrorSettings.parse(
            type,
            Stream.of(settings.split(" "))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> type.key(pair[0]), pair -> pair[1])),
            AllowedFolders.ANY)
        .location();
  }
}
