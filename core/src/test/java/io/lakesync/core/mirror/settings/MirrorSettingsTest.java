package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirrorSettingsTest {
  private static final String URI_KEY = "delta.ingestion.table.uri";
  private static final String S3 = "delta.ingestion.table.s3.";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s3a://sales/orders          | s3a://sales/orders
          ' S3://sales//orders/ '     | s3a://sales/orders
          s3n://sales                 | s3a://sales/
          s3://sales/My Orders/a@b    | s3a://sales/My Orders/a@b
          /data/100% real/            | file:/data/100% real
          FILE:///data/orders         | file:/data/orders
          file://localhost/data/a:b   | file:/data/a:b
          GS://my_sales/orders/       | gs://my_sales/orders
          ABFSS://c@a.dfs.test/t@1/   | abfss://c@a.dfs.test/t@1
          abfs://c@a.blob.test:100    | abfs://c@a.blob.test:100/
          hdfs://node:8020//lake/a@b  | hdfs://node:8020/lake/a@b
          """)
  void aUriAsPeopleTypeItHasOneSpelling(String typed, String clean) {
    assertThat(parse(URI_KEY, typed).location().uri()).isEqualTo(clean);
  }

  @Test
  void letterCaseSpacesAndStarTreeTuningChangeNothing() {
    MirrorSettings clean =
        parse(
            URI_KEY,
            "s3a://b/t",
            S3 + "region",
            "eu-west-1",
            S3 + "endpoint",
            "http://127.0.0.1:1",
            "tableMaxNumTasks",
            "4");
    MirrorSettings typed =
        parse(
            " DELTA.INGESTION.TABLE.URI ",
            "s3://b/t/",
            "delta.ingestion.table.fs",
            " s3",
            S3 + "Region",
            "EU-WEST-1 ",
            S3 + "endpoint",
            "HTTP://127.0.0.1:1/",
            S3 + "secretKey",
            "",
            "tablemaxnumtasks",
            " 4 ",
            "delta.ingestion.useDeltaKernel",
            "true",
            "push.mode",
            "metadata",
            "minionInstanceTag",
            "lake");
    assertThat(typed).isEqualTo(clean);
    assertThat(clean.maxTasks()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({
    "1KB, 1024",
    "128 mb, 134217728",
    "1.5G, 1610612736",
    "64MiB, 67108864",
    "2048, 2048"
  })
  void sizesTakeAnyUsualUnit(String typed, long bytes) {
    assertThat(parse(URI_KEY, "/t", "lakesync.segment.targetSize", typed).targetSize())
        .isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          delta.ingestion.table.uri          | data/orders    | absolute path
          delta.ingestion.table.uri          | file://data/t  | absolute path
          delta.ingestion.table.uri          | s3a:///orders  | names no bucket
          delta.ingestion.table.uri          | hdfs:///orders | names no name node
          delta.ingestion.table.uri          | abfss://c/t    | container@account
          delta.ingestion.table.uri          | https://a/b    | starts with "https:"
          delta.ingestion.table.uri          | ' '            | is not set
          DELTA.ingestion.table.uri          | s3a://other/t  | set twice
          delta.ingestion.table.fs           | LOCAL          | calls for S3
          delta.ingestion.table.url          | x              | Did you mean "delta.ingestion.table.uri"
          hudi.ingestion.table.s3.region     | x              | Did you mean "delta.ingestion.table.s3.region"
          shedule                            | x              | Did you mean "schedule"
          Schedule                           | 0 * * * * ?    | Spell it "schedule"
          tableMaxNumTasks                   | 0              | from 1 up
          lakesync.segment.targetSize        | 128            | from 1KB
          lakesync.segment.targetSize        | 1,5GB          | from 1KB
          lakesync.replaceForeignSegments    | yes            | true or false
          delta.ingestion.table.s3.accessKey | key            | secretKeyFile too
          """)
  void whatIsWrongOrAmbiguousIsRefusedWithItsRemedy(String key, String value, String remedy) {
    assertThatThrownBy(() -> parse(URI_KEY, "s3a://b/t", key, value))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(remedy);
  }

  @Test
  void keyFilesAreReadAnewAsEditorsSaveThem(@TempDir Path folder) throws IOException {
    Path access = Files.writeString(folder.resolve("access"), "\uFEFFKEY\r\n");
    Path secret = Files.writeString(folder.resolve("secret"), "first\n\n");
    String[] entry = {
      URI_KEY,
      "s3a://b/t",
      S3 + "accessKeyFile",
      access.toString(),
      S3 + "secretKeyFile",
      secret.toString()
    };
    assertThat(parse(entry).location().options())
        .isEqualTo(Map.of("fs.s3a.access.key", "KEY", "fs.s3a.secret.key", "first"));
    Files.writeString(secret, "second");
    assertThat(parse(entry).location().options()).containsEntry("fs.s3a.secret.key", "second");
  }

  @ParameterizedTest
  @CsvSource({
    "delta.ingestion.table.uri, s3a://KEY:hunter2@b/t",
    "delta.ingestion.table.uri, s3a://KEY:hunter2/x@b/t",
    "delta.ingestion.table.uri, abfss://c:hunter2@a.dfs.test/t",
    "delta.ingestion.table.uri, abfss://c@a.dfs.test/t?sv=1&sig=hunter2",
    "delta.ingestion.table.uri, hdfs://me:hunter2@node/t",
    "delta.ingestion.table.s3.endpoint, http://KEY:hunter2@127.0.0.1",
    "delta.ingestion.table.s3.secretKeyFile, hunter2",
    "delta.ingestion.table.s3.secretKye, hunter2"
  })
  void aMisplacedSecretIsNotRepeated(String key, String value) {
    assertThatThrownBy(() -> parse(URI_KEY, "s3a://b/t", key, value))
        .isInstanceOf(Refusal.class)
        .hasNoCause()
        .message()
        .doesNotContain("hunter2");
  }

  @Test
  void secretsAreStruckFromAnyText() {
    MirrorSettings settings =
        parse(
            URI_KEY,
            "s3a://b/t",
            S3 + "accessKey",
            "KEY1",
            S3 + "secretKey",
            "hunter2",
            "fs.s3a.session.token",
            "tok3n",
            S3 + "region",
            "eu-west-1");
    assertThat(settings.toString()).doesNotContain("hunter2");
    assertThat(SecretRedactor.of(settings.location()).redact("KEY1 hunter2 tok3n eu-west-1"))
        .isEqualTo("**** **** **** eu-west-1");
  }

  private static MirrorSettings parse(String... keysAndValues) {
    Map<String, String> entry = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      entry.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return MirrorSettings.parse(TaskType.DELTA, entry, AllowedFolders.ANY);
  }
}
