package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Location;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parses settings only, so none of these addresses gets a request. */
class SignedCatalogHostTest {
  private static final TaskType TYPE = TaskType.ICEBERG;

  private final Map<String, String> entry =
      new HashMap<>(
          Map.of(
              TYPE.key("name"), "sales.orders",
              TYPE.key("catalog.signingName"), "s3tables",
              TYPE.key("s3.region"), "eu-west-1"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://s3tables.eu-west-1.amazonaws.com/iceberg/",
        "https://glue-fips.us-gov-west-1.amazonaws.com/iceberg",
        "https://glue.cn-north-1.amazonaws.com.cn/iceberg"
      })
  void theMachinesIdentitySignsForAwssOwnCatalogs(String uri) {
    assertThat(parse(uri).uri()).endsWith("/iceberg#sales.orders");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://catalog.example.test",
        "http://glue.eu-west-1.amazonaws.com/iceberg",
        "https://glue.eu-west-1.amazonaws.com.example.test",
        "https://glue.s3-eu-west-1.amazonaws.com",
        "https://abc.execute-api.eu-west-1.amazonaws.com"
      })
  void anyOtherCatalogNeedsTheTablesOwnKeysAlone(String uri) {
    entry.put(TYPE.key("s3.role.arn"), "arn:aws:iam::1:role/reader");
    assertThatThrownBy(() -> parse(uri)).hasMessageContaining("the machine's AWS identity");

    entry.put(TYPE.key("s3.accessKeyFile"), "/etc/pinot/secrets/access");
    entry.put(TYPE.key("s3.secretKeyFile"), "/etc/pinot/secrets/secret");
    assertThat(parse(uri).uri()).isEqualTo(uri + "#sales.orders");

    entry.put(
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider");
    assertThatThrownBy(() -> parse(uri)).hasMessageContaining("the machine's AWS identity");
  }

  private Location parse(String uri) {
    entry.put(TYPE.key("catalog.uri"), uri);
    return MirrorSettings.withoutKeyFiles(TYPE, entry, AllowedFolders.DEFAULT).location();
  }
}
