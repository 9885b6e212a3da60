package io.lakesync.lake.catalogs.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VendedCredentialsTest {
  private static final Map<String, String> OWN =
      Map.of("fs.s3a.session.token", "own", "fs.s3a.assumed.role.arn", "role");

  @Test
  void theKeysOfTheLongestPrefixReplaceTheTablesOwnIdentity() {
    VendedCredentials grants =
        new VendedCredentials(
            Map.of(
                "",
                    Map.of(
                        "s3.endpoint",
                        "http://127.0.0.1:1",
                        "io-impl",
                        "Other",
                        "fs.s3a.impl",
                        "Other"),
                "s3://b", keys("bucket"),
                "s3://b/t", keys("table")));

    assertThat(grants.optionsFor("s3a://b/t/data/f", OWN))
        .isEqualTo(
            Map.of(
                "fs.s3a.access.key", "table",
                "fs.s3a.secret.key", "table-secret",
                "fs.s3a.endpoint", "http://127.0.0.1:1"));
    assertThat(grants.optionsFor("s3://b/u/f", Map.of("fs.s3a.endpoint", "own")))
        .containsEntry("fs.s3a.access.key", "bucket")
        .containsEntry("fs.s3a.endpoint", "own");
    assertThat(grants.optionsFor("s3://c/f", OWN)).as("no keys, so no endpoint").isEqualTo(OWN);
  }

  @Test
  void aSasTokenGoesOnlyToItsAccount() {
    VendedCredentials grants =
        new VendedCredentials(
            Map.of("", Map.of("adls.sas-token.one", "?sig=1", "gcs.oauth2.token", "t")));

    assertThat(grants.optionsFor("abfss://c@one.dfs.core.windows.net/f", Map.of()))
        .containsEntry("fs.azure.sas.fixed.token.one.dfs.core.windows.net", "sig=1");
    assertThat(grants.optionsFor("abfss://c@two.dfs.core.windows.net/f", Map.of()))
        .isEqualTo(Map.of("fs.gs.access.token", "t"));
    assertThat(grants.optionsFor("abfss://c@one.dfs.example.com/f", Map.of()))
        .isEqualTo(Map.of("fs.gs.access.token", "t"));
    assertThat(grants.secrets()).containsExactlyInAnyOrder("sig=1", "t");
  }

  @Test
  void aGrantForAnAccountsDfsHostServesItsWasbsPaths() {
    VendedCredentials grants =
        new VendedCredentials(
            Map.of(
                "abfss://c@one.dfs.core.windows.net/t",
                Map.of("adls.sas-token.one.dfs.core.windows.net", "sig=1")));

    assertThat(grants.optionsFor("wasbs://c@one.blob.core.windows.net/t/f", Map.of()))
        .containsEntry("fs.azure.sas.fixed.token.one.blob.core.windows.net", "sig=1");
    assertThat(grants.optionsFor("wasbs://c@one.blob.core.windows.net/u/f", Map.of())).isEmpty();
  }

  @Test
  void anEmptyKeyDoesNotSendTheMachinesIdentityToTheCatalogsEndpoint() {
    VendedCredentials grants =
        new VendedCredentials(
            Map.of("", Map.of("s3.access-key-id", "", "s3.endpoint", "http://127.0.0.1:1")));
    assertThat(grants.optionsFor("s3://b/f", OWN)).isEqualTo(OWN);
  }

  @ParameterizedTest
  @CsvSource({
    "s3.session-token, ${env.HOME}",
    "s3.endpoint, http://127.0.0.1:1/${fs.gs.service.account.key}",
    "adls.sas-token.one, sig=${user.name}",
    "client.region, example.com/"
  })
  void aValueThatWouldRevealOrRedirectSomethingOfOursIsRefused(String name, String value) {
    VendedCredentials grants =
        new VendedCredentials(Map.of("", Map.of("s3.access-key-id", "key", name, value)));
    assertThatThrownBy(() -> grants.optionsFor("abfss://c@one.dfs.core.windows.net/f", OWN))
        .hasMessageContaining("malformed " + name)
        .hasMessageNotContaining(value);
  }

  @Test
  void keysAreRenewedHalfwayToTheirEndAndAtLeastEveryTenMinutes() {
    VendedCredentials grants =
        new VendedCredentials(Map.of("", Map.of("s3.session-token-expires-at-ms", "60000")));

    assertThat(grants.renewal(Instant.EPOCH)).isEqualTo(Instant.ofEpochSecond(30));
    assertThat(VendedCredentials.NONE.renewal(Instant.EPOCH)).isEqualTo(Instant.ofEpochSecond(600));
  }

  private static Map<String, String> keys(String name) {
    return Map.of("s3.access-key-id", name, "s3.secret-access-key", name + "-secret");
  }
}
