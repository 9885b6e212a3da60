package io.lakesync.lake.iceberg.source;

import static io.lakesync.lake.iceberg.source.ScriptedRestCatalog.ROOT;
import static io.lakesync.lake.iceberg.source.ScriptedRestCatalog.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.common.ReadRefusedException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestCatalogClientTest {
  private static final String ORDERS = "/v1/namespaces/sales/tables/orders";

  @AutoClose private final ScriptedRestCatalog server = new ScriptedRestCatalog();
  @AutoClose private final ScriptedRestCatalog otherServer = new ScriptedRestCatalog();

  @ParameterizedTest
  @CsvSource({"404, 120, ends before /v1", "429, 1, within 1 s"})
  void anErrorIsWordedAndADaysPauseIsNotWaitedFor(int status, int seconds, String reason) {
    server.guard(
        exchange -> {
          exchange.getResponseHeaders().add("Retry-After", "86400");
          return status;
        });
    assertThatThrownBy(catalog(seconds)::lookUp).hasMessageContaining(reason);
    assertThatThrownBy(catalog(seconds)::tablesInNamespace).hasMessageContaining(reason);
  }

  @Test
  void aCatalogThatIsDownIsAPlainError() {
    server.close();
    assertThatThrownBy(catalog(120)::lookUp).hasMessageContaining("does not answer");
  }

  @ParameterizedTest
  @CsvSource({"400, ''", "400, No STS", "403, Access Delegation is not enabled for this catalog"})
  void aCatalogThatVendsNothingIsAskedForTheTableAlone(int status, String message) {
    answerRequestsForCredentialsWith(status, message);
    assertThat(catalog(120).lookUp().root()).isEqualTo(ROOT);
    assertThat(server.requests).containsExactly("/v1/config", ORDERS, ORDERS);

    server.guard(exchange -> exchange.getRequestURI().getPath().equals(ORDERS) ? status : 200);
    assertThatThrownBy(catalog(120)::lookUp).hasMessageContaining(Integer.toString(status));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Not authorized for op LOAD_TABLE_WITH_READ_DELEGATION"})
  void aPrincipalThatMaySeeATableButNotItsDataIsDenied(String message) {
    answerRequestsForCredentialsWith(403, message);
    assertThatThrownBy(catalog(120)::lookUp)
        .hasMessageContainingAll("denied access (403)", "its data")
        .hasMessageNotContaining("LOAD_TABLE");
    assertThat(server.requests).containsExactly("/v1/config", ORDERS);
  }

  @Test
  void aUriOverrideLeadsToANessieBranchWithTheToken() {
    server.guard(exchange -> header(exchange, "Authorization").equals("Bearer token") ? 200 : 401);
    server.serveConfig(
        "/iceberg/dev/v1/config", "'prefix': 'dev%7Cw', 'uri': '" + server.uri() + "/iceberg/'");
    server.serveTable("/iceberg/v1/dev%7Cw/namespaces/sales/tables/orders", "'config': {}");
    String branch = server.uri() + "/iceberg/dev";

    assertThat(
            new RestCatalogClient(server.location("sales.orders", "uri", branch, "token", "token"))
                .lookUp()
                .root())
        .isEqualTo(ROOT);
  }

  @Test
  void aUriOverrideSendsNothingToAnotherServer() {
    server.serveConfig("/v1/config", "'uri': '" + otherServer.uri() + "'");
    assertThatThrownBy(catalog(120)::lookUp).hasMessageContaining("uri on another server");

    server.serveTable(ORDERS, "'config': {}");
    assertThat(catalog(120).lookUp().root()).isEqualTo(ROOT);
    assertThat(otherServer.requests).isEmpty();
  }

  @Test
  void aRedirectTakesTheTokenToNoOtherServer() {
    server.guard(
        exchange -> {
          exchange.getResponseHeaders().add("Location", otherServer.uri() + "/v1/config");
          return 307;
        });
    assertThatThrownBy(catalog(120)::lookUp).hasMessageContaining("answered 307");
    assertThat(otherServer.requests).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'required-row-filter': {'type': 'eq', 'term': 'id', 'value': 'private'}}",
        "{'required-row-filter': false}",
        "{'required-column-projections': [{'field-id': 1, 'action': 'replace-with-null'}]}",
        "{'required-row-filter': true, 'of-a-later-kind': 'private'}",
        "'private'"
      })
  void aTableWithReadRestrictionsIsRefusedWithoutQuotingThem(String restrictions) {
    answerWith("'read-restrictions': " + restrictions);
    assertThatThrownBy(catalog(120)::lookUp)
        .isInstanceOf(ReadRefusedException.class)
        .hasMessageContainingAll("read-restrictions", "Use a principal")
        .hasMessageNotContaining("private");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'labels': {'owner': 'sales'}",
        "'read-restrictions': null",
        "'read-restrictions': {}",
        "'read-restrictions': {'required-column-projections': [], 'required-row-filter': true}"
      })
  void aReplyThatRestrictsNothingGivesTheTable(String field) {
    answerWith(field);
    assertThat(catalog(120).lookUp().root()).isEqualTo("file:/orders");
  }

  @Test
  void aTableWhoseScansOnlyTheServerMayPlanIsRefused() {
    answerWith("'config': {'scan-planning-mode': 'server'}");
    assertThatThrownBy(catalog(120)::lookUp).hasMessageContaining("server-side scan planning");
  }

  private void answerRequestsForCredentialsWith(int status, String message) {
    answerWith("'config': {}");
    server.wordErrors(message);
    server.guard(
        exchange -> header(exchange, "X-Iceberg-Access-Delegation").isEmpty() ? 200 : status);
  }

  private void answerWith(String field) {
    server.serveConfig("/v1/config", "");
    server.serveTable(ORDERS, field);
  }

  private RestCatalogClient catalog(int seconds) {
    return new RestCatalogClient(
        server.location("sales.orders", "token", "token"), Duration.ofSeconds(seconds));
  }
}
