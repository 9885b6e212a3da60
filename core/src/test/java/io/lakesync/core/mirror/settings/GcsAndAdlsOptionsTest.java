package io.lakesync.core.mirror.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcsAndAdlsOptionsTest {
  private static final String TABLE = "delta.ingestion.table.";
  private static final String LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSj+/made";
  private static final String KEY = "{\n\"private_key\": \"-----BEGIN-----\\n" + LINE + "\\n\"\n}";

  @TempDir Path folder;

  @Test
  void aGcsKeyIsTheSameFromItsFileAndFromWrappedBase64() throws IOException {
    String wrapped = Base64.getMimeEncoder().encodeToString((KEY + "\n").getBytes(UTF_8));
    Location literal = parse("gs://b/t", Map.of(TABLE + "gcs.keyContentBase64", wrapped));

    assertThat(parse("gs://b/t", Map.of(TABLE + "gcs.keyFile", file(KEY)))).isEqualTo(literal);
    assertThat(SecretRedactor.of(literal).redact(KEY + " near " + LINE))
        .isEqualTo("**** near ****");
  }

  @Test
  void anAzureKeyIsForTheTablesAccountAlone() throws IOException {
    String signature = "0123456789abcdefghijklmnopqrstuv%2Bwxyz%3D";
    Location location =
        parse(
            "abfss://c@a.dfs.test/t",
            Map.of(TABLE + "adls.sasTokenFile", file("?sp=rl&sig=" + signature)));

    assertThat(location.options())
        .containsOnly(
            Map.entry("fs.azure.account.auth.type.a.dfs.test", "SAS"),
            Map.entry("fs.azure.sas.fixed.token.a.dfs.test", "sp=rl&sig=" + signature));
    assertThat(SecretRedactor.of(location).redact("sig=" + signature + "&sp=rl"))
        .isEqualTo("sig=****&sp=rl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gs://b/t          | gcs.keyContentBase64  | hunter2= | Give the Base64
          gs://b/t          | gcs.keyContentBase64  | hunter2xy | Give the Base64
          gs://b/t          | gcs.keyFile           | FILE     | Give the path
          gs://b/t          | gcs.endpoint          | a:hunter2@b | holds credentials
          abfs://c@a.test/t | adls.accountKeyFile   | hunter2  | Cannot read the file
          abfs://c@a.test/t | adls.clientSecretFile | FILE     | oauth2.client.id is not
          """)
  void aBadKeyIsRefusedAndNotRepeated(String uri, String key, String value, String remedy)
      throws IOException {
    Map<String, String> entry = Map.of(TABLE + key, value.replace("FILE", file("hunter2")));

    assertThatThrownBy(() -> parse(uri, entry))
        .isInstanceOf(Refusal.class)
        .hasNoCause()
        .hasMessageContaining(remedy)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anOptionOfHadoopsGcsConnectorIsRefusedRatherThanIgnored() {
    assertThatThrownBy(() -> parse("gs://b/t", Map.of("fs.gs.auth.type", "USER_CREDENTIALS")))
        .hasMessageContainingAll("fs.gs.auth.type", "gcs.keyFile");
  }

  @ParameterizedTest
  @CsvSource({
    "delta.ingestion.table.gcs.keyContentBase64, true",
    "delta.ingestion.table.gcs.keyFile, false",
    "fs.azure.account.key, true",
    "fs.azure.account.key.a.dfs.test, true",
    "fs.azure.account.keyprovider.a.dfs.test, false",
    "fs.azure.account.oauth2.client.secret.a.dfs.test, true",
    "fs.azure.account.oauth2.user.password.a.dfs.test, true",
    "fs.azure.account.oauth2.refresh.token.a.dfs.test, true",
    "fs.azure.account.oauth2.refresh.token.endpoint, false",
    "fs.azure.account.oauth2.token.file, false",
    "fs.azure.sas.fixed.token.container.a.dfs.test, true",
    "fs.azure.sas.token.provider.type, false",
    "fs.azure.encryption.encoded.client-provided-key.a.dfs.test, true",
    "dfs.nameservices, false"
  })
  void secretsAreKnownByTheirNames(String name, boolean secret) {
    assertThat(SecretRedactor.isSecret(name)).isEqualTo(secret);
  }

  private String file(String content) throws IOException {
    return Files.writeString(folder.resolve("key"), content).toString();
  }

  private static Location parse(String uri, Map<String, String> settings) {
    Map<String, String> entry = new HashMap<>(settings);
    entry.put(TABLE + "uri", uri);
    return MirrorSettings.parse(TaskType.DELTA, entry, AllowedFolders.ANY).location();
  }
}
