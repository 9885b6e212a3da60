package io.lakesync.lake.catalogs.unity;

import static io.lakesync.lake.catalogs.unity.ScriptedUnityServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpHandler;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTable;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.catalogs.client.RatifiedCommits.Commit;
import io.lakesync.lake.catalogs.client.VendedCredentials;
import io.lakesync.lake.catalogs.unity.ScriptedUnityServer.Request;
import io.lakesync.lake.common.ReadRefusedException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * What only Databricks, older servers or broken ones say. The real server has integration tests.
 */
class UnityCatalogTest {
  private static final String NAME = "main.sales.orders";
  private static final String TABLE = "tables/" + NAME;
  private static final String DELTA_API = "delta/v1/catalogs/main/schemas/sales/tables/orders";
  private static final String PREVIEW_API = "delta/preview/commits";
  private static final String CREDENTIALS = "temporary-table-credentials";
  private static final String TOKEN = "dapi-7c41e0";
  private static final String MANAGED =
      "'properties': {'delta.feature.catalogManaged': 'supported'}";

  @AutoClose private final ScriptedUnityServer server = new ScriptedUnityServer();
  private final Map<String, String> settings =
      new HashMap<>(Map.of("uri", server.uri(), "token", TOKEN));
  private Duration limit = Duration.ofSeconds(60);

  @Test
  void aManagedTableWithoutTheFeatureTakesOneRequestAndHasNoRatifiedCommits() {
    table(
        "/data/orders", "'table_type': 'MANAGED', 'row_filter': null, 'columns': [{'mask': null}]");
    assertThat(lookUp()).isEqualTo(CatalogTable.at("delta", "/data/orders"));
    assertThat(server.requests).containsExactly(new Request(TABLE, "Bearer " + TOKEN, ""));
  }

  @Test
  void theAddressMayEndInTheApisRootAndTheNameStaysText() {
    for (String end : List.of("", "/", "/api/2.1/unity-catalog", "/api/2.1/unity-catalog/")) {
      settings.put("uri", server.uri() + end);
      assertThatThrownBy(() -> catalog().lookUp("`a-b`.c d.é/?#%")).hasMessageContaining("404");
    }
    assertThat(server.requests)
        .map(Request::target)
        .hasSize(4)
        .containsOnly("tables/a-b.c%20d.%C3%A9%2F%3F%23%25");
  }

  @Test
  void theDeltaApiGivesCommitsAndCredentialsInThreeRequests() {
    table("s3://lake/orders", MANAGED);
    deltaApi("id-1", 8, commits(8, 7));
    server.answer(
        DELTA_API + "/credentials",
        json(
            200,
            "{'storage-credentials': [{'prefix': 's3://lake/orders/', 'expiration-time-ms': 60000,"
                + " 'config': {'s3.access-key-id': 'A', 's3.secret-access-key': 'S',"
                + " 's3.session-token': 'T', 'client.region': 'eu-west-1'}},"
                + " {'prefix': 's3://lake/other', 'config': {'s3.access-key-id': 'B'}}]}"));
    CatalogTable table = lookUp();
    assertThat(table.commits()).contains(ratified(8, 7, 8));
    assertThat(table.vended().optionsFor("s3a://lake/orders", Map.of()))
        .isEqualTo(
            Map.of(
                "fs.s3a.access.key", "A",
                "fs.s3a.secret.key", "S",
                "fs.s3a.session.token", "T",
                "fs.s3a.endpoint.region", "eu-west-1"));
    assertThat(table.vended().renewal(Instant.EPOCH)).isEqualTo(Instant.ofEpochSecond(30));
    assertThat(server.requests)
        .map(Request::target)
        .containsExactly(TABLE, DELTA_API, DELTA_API + "/credentials?operation=READ");
  }

  @Test
  void thePreviewApiIsPagedUpToTheVersionThatWasTheLatestAtTheFirstPage() {
    table("/data/orders", MANAGED);
    server.answer(PREVIEW_API, page(7, 4, 3), page(8, 5, 6), page(9, 7, 8));
    assertThat(lookUp().commits()).contains(ratified(7, 3, 4, 5, 6, 7));
    assertThat(server.requests)
        .filteredOn(request -> request.target().equals(PREVIEW_API))
        .map(request -> request.body().replaceAll(".*\"start_version\":(\\d+).*", "$1"))
        .containsExactly("0", "5", "7");
  }

  @Test
  void commitsThatArePublishedBetweenTwoPagesAreLeftToTheLog() {
    table("/data/orders", MANAGED);
    server.answer(PREVIEW_API, page(7, 3, 4), page(7, 6, 7));
    assertThat(lookUp().commits()).contains(ratified(7, 6, 7));
    server.answer(PREVIEW_API, page(7, 3, 4), page(7));
    assertThat(lookUp().commits()).contains(ratified(7));
    server.answer(PREVIEW_API, page(-1));
    assertThat(lookUp().commits()).contains(ratified(0));
  }

  @Test
  void commitsThatCannotBeRightAreRefused() {
    table("/data/orders", MANAGED);
    deltaApi("id-1", 8, commits(8, 6));
    assertThat(refusal()).contains("do not lead up to the latest version");
    deltaApi("id-1", 8, commits(7, 6));
    assertThat(refusal()).contains("do not lead up to the latest version");
    deltaApi("id-1", 8, commits(8).replace("'000", "'../../000"));
    assertThat(refusal()).contains("not named as a staged commit");
    deltaApi("id-2", 8, commits(8));
    assertThat(refusal()).contains("another table took its name");
    server.answer(DELTA_API, json(200, "{'metadata': {'table-uuid': 'id-1'}}"));
    assertThat(refusal()).contains("without latest-table-version");
    table("/data/orders", MANAGED.replace("}", ", 'delta.lastUpdateVersion': '5'}"));
    deltaApi("id-1", 0, commits());
    assertThat(refusal()).contains("older than the table's metadata");
  }

  @Test
  void rowFiltersAndColumnMasksAreRefusedBeforeCredentialsAreAskedFor() {
    table("s3://lake/orders", "'row_filter': {'function_name': 'main.sales.mine'}");
    assertThat(refusal()).contains("a row filter");
    table("s3://lake/orders", "'columns': [{'name': 'card', 'mask': {'function_name': 'f'}}]");
    assertThat(refusal()).contains("a mask on column \"card\"");
    assertThat(server.requests).map(Request::target).containsOnly(TABLE);
  }

  @Test
  void deniedCredentialsAreAnErrorButAServerThatVendsNoneIsNot() {
    table("s3://lake/orders", "'table_type': 'EXTERNAL'");
    server.answer(CREDENTIALS, json(403, "{'error_code': 'PERMISSION_DENIED'}"));
    assertThat(refusal()).contains("credentials (403 PERMISSION_DENIED)", "EXTERNAL USE SCHEMA");
    server.answer(CREDENTIALS, json(400, "{'error_code': 'INVALID_PARAMETER_VALUE'}"));
    assertThat(refusal()).contains("credentials (400 INVALID_PARAMETER_VALUE)");
    server.answer(CREDENTIALS, json(501, "{}"));
    assertThat(lookUp().vended()).isEqualTo(VendedCredentials.NONE);
  }

  @Test
  void aListingFollowsPagesEvenEmptyOnesAndSaysWhatEachEntryIs() {
    server.answer(
        "tables",
        json(
            200,
            "{'next_page_token': 'a+/=', 'tables': [{'name': 'v', 'table_type': 'VIEW'},"
                + " {'name': 'c', 'table_type': 'EXTERNAL', 'data_source_format': 'CSV'}]}"),
        json(200, "{'next_page_token': 'b'}"),
        json(
            200,
            "{'next_page_token': null, 'tables': ["
                + "{'name': 'm', 'table_type': 'MATERIALIZED_VIEW', 'data_source_format': 'DELTA'},"
                + " {'name': 'd', 'data_source_format': 'DELTA', 'storage_location': '/d'}]}"));
    assertThat(catalog().tablesIn("main.sales"))
        .containsExactly(
            new ListedTable("main.sales.v", "a view"),
            new ListedTable("main.sales.c", "a table in CSV format"),
            new ListedTable("main.sales.m", "a materialized view"),
            new ListedTable("main.sales.d", "delta"));
    assertThat(server.requests.get(1).target()).endsWith("&page_token=a%2B%2F%3D");

    server.answer("tables", json(200, "{'next_page_token': 'a'}"));
    assertThat(catchThrowableOfType(ReadRefusedException.class, () -> catalog().tablesIn("a.b")))
        .hasMessageContaining("the same page");
  }

  @Test
  void anOauthClientSignsInAsOnDatabricksUnlessToldOtherwise() {
    settings.remove("token");
    settings.putAll(Map.of("clientId", "pinot", "clientSecret", "s:&1"));
    table("/data/orders", "'table_type': 'EXTERNAL'");
    server.answer("/oidc/v1/token", json(200, "{'access_token': 'granted'}"));
    lookUp();
    assertThat(server.requests)
        .containsExactly(
            new Request(
                "/oidc/v1/token",
                "Basic " + Base64.getEncoder().encodeToString("pinot:s%3A%261".getBytes(UTF_8)),
                "grant_type=client_credentials&scope=all-apis"),
            new Request(TABLE, "Bearer granted", ""));

    settings.putAll(Map.of("tokenUri", server.uri() + "/other", "scope", "a b"));
    server.answer("/other", json(401, "{'error': 'wrong secret s:&1'}"));
    assertThat(refusal()).contains("no token was granted (401)").doesNotContain("s:&1");
    assertThat(server.requests.get(2).body()).endsWith("&scope=a%20b");
  }

  @Test
  void aRedirectIsNotFollowed() {
    try (ScriptedUnityServer other = new ScriptedUnityServer()) {
      server.answer(
          TABLE,
          exchange -> {
            exchange.getResponseHeaders().set("Location", other.uri() + "/login?" + TOKEN);
            json(303, "{}").handle(exchange);
          });
      assertThat(refusal()).contains("(303)", "follows no redirect");
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void noErrorQuotesTheTokenOrTheResponse() {
    server.answer(TABLE, json(401, "{'error_code': '%s', 'message': '%1$s'}".formatted(TOKEN)));
    assertThat(refusal()).contains("(401)", "Check the token");
    server.answer(TABLE, json(200, "<html>" + TOKEN));
    assertThat(refusal()).contains("something other than JSON");
    settings.put("token", TOKEN + "\nsecond line");
    assertThat(refusal()).contains("a line break");
  }

  @Test
  void aPassingFaultIsRetriedAndALastingOneIsReported() {
    server.answer(TABLE, json(503, "Busy"), json(200, "{'table_id': 'i', 'table_type': 'VIEW'}"));
    assertThat(lookUp().kind()).isEqualTo("a view");
    server.answer(TABLE, json(429, "Slow down"));
    assertThat(refusal()).contains("(429)", "If that lasts");
    assertThat(server.requests).hasSize(5);
  }

  @Test
  void aResponseThatNeverEndsIsGivenUp() {
    server.answer(
        TABLE,
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          while (true) {
            exchange.getResponseBody().write(new byte[1 << 16]);
          }
        });
    assertThat(refusal()).contains("over 32 MB");

    limit = Duration.ofSeconds(1);
    server.answer(TABLE, exchange -> exchange.sendResponseHeaders(200, 0));
    assertThat(refusal()).contains("within 1 s");
  }

  private void table(String location, String more) {
    server.answer(
        TABLE,
        json(
            200,
            "{'table_id': 'id-1', 'data_source_format': 'DELTA', 'storage_location': '%s', %s}"
                .formatted(location, more)));
  }

  private void deltaApi(String id, long latest, String commits) {
    server.answer(
        DELTA_API,
        json(
            200,
            "{'metadata': {'table-uuid': '%s'}, 'latest-table-version': %s, 'commits': %s}"
                .formatted(id, latest, commits)));
  }

  private static HttpHandler page(long latest, long... versions) {
    return json(
        200,
        "{'latest_table_version': %s, 'commits': %s}"
            .formatted(latest, commits(versions).replace('-', '_')));
  }

  private static String commits(long... versions) {
    return LongStream.of(versions)
        .mapToObj(
            version ->
                "{'version': %s, 'file-name': '%s', 'file-size': 9, 'file-modification-timestamp': 5}"
                    .formatted(version, fileOf(version)))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static RatifiedCommits ratified(long latest, long... versions) {
    return new RatifiedCommits(
        latest, LongStream.of(versions).mapToObj(v -> new Commit(v, fileOf(v), 9, 5)).toList());
  }

  private static String fileOf(long version) {
    return String.format(Locale.ROOT, "%020d.a1b2.json", version);
  }

  private UnityCatalog catalog() {
    Map<String, String> options = new HashMap<>();
    settings.forEach((name, value) -> options.put(Location.CATALOG_OPTION_PREFIX + name, value));
    return new UnityCatalog(new CatalogOptions(new Location(NAME, options)), limit);
  }

  private CatalogTable lookUp() {
    return catalog().lookUp(NAME);
  }

  /** The message of a look-up's failure, which must have no way to show the token. */
  private String refusal() {
    ReadRefusedException failure = catchThrowableOfType(ReadRefusedException.class, this::lookUp);
    assertThat(failure).hasNoCause().hasMessageNotContaining(TOKEN);
    return String.valueOf(failure.getMessage());
  }
}
