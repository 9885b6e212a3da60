package io.lakesync.cli.mirror;

import static io.lakesync.core.mirror.settings.TaskType.DELTA;
import static io.lakesync.core.mirror.settings.TaskType.HUDI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandLineSettingsTest {
  private static CommandLineSettings entry(String... settings) {
    return CommandLineSettings.of("s3://sales/orders", List.of(settings));
  }

  @Test
  void relativePathsBecomeAbsolute() {
    CommandLineSettings entry =
        CommandLineSettings.of("./my orders/", List.of("s3.secretKeyFile=keys/secret"));
    Path here = Path.of("").toAbsolutePath();

    assertThat(entry.stored(DELTA))
        .containsEntry("delta.ingestion.table.uri", here + "/my orders")
        .containsEntry("delta.ingestion.table.s3.secretKeyFile", here + "/keys/secret");
  }

  @Test
  void everyStoresKeyFileTakesThePrefixAndBecomesAbsolute() {
    Path here = Path.of("").toAbsolutePath();

    assertThat(entry("gcs.keyfile=g", "ADLS.sasTokenFile=a").stored(DELTA))
        .containsEntry("delta.ingestion.table.gcs.keyFile", here + "/g")
        .containsEntry("delta.ingestion.table.adls.sasTokenFile", here + "/a");
  }

  @Test
  void sourceSettingsTakeThePrefixOfTheFormatThatIsFound() {
    CommandLineSettings entry =
        entry(
            "S3.REGION=eu-west-1",
            "delta.ingestion.table.s3.endpoint=http://127.0.0.1:1",
            "Schedule=0 20 * ? * * *");

    assertThat(entry.stored(HUDI))
        .isEqualTo(
            Map.of(
                "hudi.ingestion.table.uri", "s3://sales/orders",
                "hudi.ingestion.table.s3.region", "eu-west-1",
                "hudi.ingestion.table.s3.endpoint", "http://127.0.0.1:1",
                "schedule", "0 20 * ? * * *"));
  }

  @Test
  void literalKeysAreUsedToReadButNeverStored() {
    CommandLineSettings entry =
        entry(
            "s3.accesskey=AK",
            "s3.secretKey=S=K",
            "fs.s3a.session.token=T",
            "s3.accessKeyFile=/only/on/pinot/a",
            "s3.secretKeyFile=/only/on/pinot/s");

    assertThat(entry.parse(DELTA).location().options()).containsValues("AK", "S=K", "T");
    assertThat(entry.stored(DELTA).values())
        .containsExactlyInAnyOrder(
            "s3://sales/orders", "0 * * * * ?", "/only/on/pinot/a", "/only/on/pinot/s");
  }

  @Test
  void aFileOutsideTheClustersDefaultFolderIsReadHereAndWarnedOf() {
    CommandLineSettings outside = entry("payloadJar=/home/me/p.jar");

    assertThat(outside.parse(HUDI).location().options()).containsValue("/home/me/p.jar");
    assertThat(outside.refusalByDefault(HUDI).orElseThrow())
        .contains("will refuse", "payloadJar", "/etc/pinot/secrets");
    assertThat(entry("payloadJar=/etc/pinot/secrets/p.jar").refusalByDefault(HUDI)).isEmpty();
  }

  @Test
  void anEmptyValueRemovesTheSchedule() {
    assertThat(entry("schedule=").stored(DELTA)).doesNotContainKey("schedule");
  }

  @Test
  void aSettingOfOneFormatDoesNotHinderDetection() {
    assertThat(entry("payloadJar=/p.jar").parseAsAny().location().uri())
        .isEqualTo("s3a://sales/orders");
  }

  @Test
  void aMisspelledSettingIsRefusedBeforeAnythingIsRead() {
    assertThatThrownBy(entry("s3.endpiont=x")::parseAsAny).hasMessageContaining("s3.endpoint");
  }

  @Test
  void aSettingWithoutAValueIsNotQuoted() {
    assertThatThrownBy(() -> entry("hunter2"))
        .hasMessageContaining("KEY=VALUE")
        .hasMessageNotContaining("hunter2");
  }
}
