package io.lakesync.it.stores;

import com.sun.net.httpserver.HttpExchange;
import io.lakesync.testing.Json;
import io.lakesync.testing.S3Server;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for AWS's STS and a container's credentials. It gives out the S3 server's accounts. */
final class Sts {
  static final String CONTAINER_KEY = "CONTAINERKEY";

  private static final String POD_ROLE = "arn:aws:iam::123456789012:role/pod";
  private static final String POD_TOKEN = "made-up-web-identity";

  private final StubHttpServer server = new StubHttpServer(this::serve);
  private final Map<String, S3Server.Account> roles = new ConcurrentHashMap<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();

  /** A request to assume a role, with the key and the region that it was signed for. */
  record Call(String role, String caller, String region, String externalId) {}

  String url() {
    return server.url();
  }

  /** The default chain finds {@link S3Server#MACHINE} through a web identity, as on EKS. */
  Map<String, String> machineEnvironment() {
    roles.put(POD_ROLE, S3Server.MACHINE);
    return Map.of(
        "AWS_REGION",
        "us-east-2",
        "AWS_ROLE_ARN",
        POD_ROLE,
        "AWS_WEB_IDENTITY_TOKEN_FILE",
        CloudCluster.keyFile(POD_TOKEN).toString(),
        "AWS_ENDPOINT_URL_STS",
        url(),
        "AWS_CONTAINER_CREDENTIALS_FULL_URI",
        url() + "/container");
  }

  String newRole(S3Server.Account account) {
    String arn = "arn:aws:iam::123456789012:role/" + account.accessKey();
    roles.put(arn, account);
    return arn;
  }

  List<Call> callsFor(String role) {
    return calls.stream().filter(call -> call.role.equals(role)).toList();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String expiry =
        Instant.now().plus(1, ChronoUnit.HOURS).truncatedTo(ChronoUnit.SECONDS).toString();
    if (exchange.getRequestURI().getPath().equals("/container")) {
      Map<String, String> keys =
          Map.of(
              "AccessKeyId",
              CONTAINER_KEY,
              "SecretAccessKey",
              "made-up",
              "Token",
              "made-up",
              "Expiration",
              expiry);
      StubHttpServer.answer(exchange, 200, Json.of(keys).toString());
      return;
    }
    Map<String, String> form = StubHttpServer.form(exchange);
    String role = form.get("RoleArn");
    String signature = exchange.getRequestHeaders().getFirst("Authorization");
    if (signature != null) {
      String[] scope = signature.replaceFirst(".*Credential=", "").split("/", -1);
      calls.add(new Call(role, scope[0], scope[2], form.getOrDefault("ExternalId", "")));
    }
    S3Server.Account account = roles.get(role);
    if (account == null
        || (signature == null && !form.get("WebIdentityToken").startsWith(POD_TOKEN))) {
      StubHttpServer.answer(
          exchange, 403, "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>");
      return;
    }
    StubHttpServer.answer(
        exchange,
        200,
        """
        <%1$sResponse><%1$sResult><Credentials>
          <AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>%3$s</SecretAccessKey>
          <SessionToken>made-up</SessionToken><Expiration>%4$s</Expiration>
        </Credentials></%1$sResult></%1$sResponse>
        """
            .formatted(form.get("Action"), account.accessKey(), account.secretKey(), expiry));
  }
}
