package io.lakesync.lake.iceberg.source;

import static io.lakesync.lake.iceberg.source.ScriptedRestCatalog.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SigV4RequestSignerTest {
  private static final String KEY = "MADEUPKEY";
  private static final String SECRET = "made/up+secret";
  private static final String SESSION = "made-up/session==";
  private static final String REGION = "eu-west-1";
  private static final String ARN = "arn:aws:s3tables:eu-west-1:111122223333:bucket/lake";
  private static final String ESCAPED_ARN =
      "arn%3Aaws%3As3tables%3Aeu-west-1%3A111122223333%3Abucket%2Flake";

  @AutoClose private final ScriptedRestCatalog catalog = new ScriptedRestCatalog();

  /** The case "get-vanilla-query-order-key-case" of AWS's test suite for signers. */
  @Test
  void theCheckerAgreesWithAnExampleThatAwsPublished() {
    Map<String, String> headers =
        Map.of(
            "host",
            "example.amazonaws.com",
            "x-amz-date",
            "20150830T123600Z",
            "authorization",
            "AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/20150830/us-east-1/service/aws4_request,"
                + " SignedHeaders=host;x-amz-date,"
                + " Signature=b97d918cfa904a5beff61c982a1b6f458b799221646efd99d3219ec94cdf2500");
    SigV4SignatureChecker checker =
        new SigV4SignatureChecker(
            "AKIDEXAMPLE", "wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY", "us-east-1", "service");
    URI signed = URI.create("/?Param2=value2&Param1=value1");

    assertThat(checker.accepts(signed, name -> headers.getOrDefault(name, ""))).isTrue();
    assertThat(checker.accepts(URI.create("/"), name -> headers.getOrDefault(name, ""))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "s3tables, " + ARN + ", " + ESCAPED_ARN + ", " + ESCAPED_ARN,
    "glue, 1:s3tablescatalog/lake, 1%3As3tablescatalog%2Flake, catalogs/1:s3tablescatalog:lake"
  })
  void escapedWarehousesNamespacesAndPageTokensAreSignedAsSent(
      String service, String warehouse, String escaped, String prefix) {
    requireSignatureFor(service);
    String tables = "/v1/" + prefix + "/namespaces/sales%1Fs%C3%BCd/tables";
    catalog.serveConfig("/v1/config?warehouse=" + escaped, "'prefix': '" + prefix + "'");
    catalog.serveTable(tables + "/a%2Bb", "'config': {}");
    catalog.serve(tables, "{'identifiers': [], 'next-page-token': 'x+y/z =='}");
    catalog.serve(
        tables + "?pageToken=x%2By%2Fz%20%3D%3D",
        "{'identifiers': [{'namespace': ['sales', 'süd'], 'name': 'a+b'}]}");
    RestCatalogClient client = client(service, warehouse, SECRET, REGION);

    assertThat(client.lookUp().root()).isEqualTo(ScriptedRestCatalog.ROOT);
    assertThat(client.tablesInNamespace()).containsExactly("sales.süd.a+b");
  }

  @ParameterizedTest
  @CsvSource({
    "s3tables, wrong-secret, " + REGION,
    "s3tables, " + SECRET + ", us-east-1",
    "glue, " + SECRET + ", " + REGION
  })
  void aWrongKeyRegionOrServiceIsDenied(String service, String secret, String region) {
    requireSignatureFor("s3tables");
    assertThatThrownBy(client(service, ARN, secret, region)::lookUp)
        .hasMessageContainingAll("denied access (403)", "catalog.signingName, s3.region")
        .hasMessageNotContainingAny(secret, SESSION);
  }

  private void requireSignatureFor(String service) {
    SigV4SignatureChecker checker = new SigV4SignatureChecker(KEY, SECRET, REGION, service);
    catalog.guard(
        exchange ->
            checker.accepts(exchange.getRequestURI(), name -> header(exchange, name))
                    && header(exchange, "x-amz-security-token").equals(SESSION)
                ? 200
                : 403);
  }

  private RestCatalogClient client(String service, String warehouse, String secret, String region) {
    return new RestCatalogClient(
        catalog.location(
            "sales.süd.a+b",
            "signingName",
            service,
            "warehouse",
            warehouse,
            "fs.s3a.endpoint.region",
            region,
            "fs.s3a.access.key",
            KEY,
            "fs.s3a.secret.key",
            secret,
            "fs.s3a.session.token",
            SESSION));
  }
}
