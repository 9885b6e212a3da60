package io.lakesync.it;

import static io.lakesync.it.SecuredCluster.ADMIN;
import static io.lakesync.it.SecuredCluster.READER;
import static io.lakesync.it.SecuredCluster.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.testing.Certificate;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Child;
import io.lakesync.testing.Io;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Controllers with basic auth and TLS. */
class SecurityIT {
  private static DeltaSource orders;
  private static Rows rows;

  @BeforeAll
  static void writeSource() {
    orders = DeltaSource.local().create(DeltaSource.ORDERS);
    rows = orders.rows();
  }

  @ParameterizedTest
  @EnumSource
  void theCommandsAndTheMinionsLogInAndShowNoSecret(SecuredCluster cluster) throws Exception {
    Child.Outcome init = cluster.run("init", orders.uri(), "--name", "secured");
    assertThat(init.exit()).as(init.err()).isZero();
    try (Mirror mirror = cluster.pinot().mirror("secured")) {
      Child.Outcome sync =
          cluster.run(
              Map.of(),
              "sync",
              "secured",
              "--user",
              ADMIN,
              "--password-file",
              file(password(ADMIN) + "\n"),
              "--trust-store",
              Certificate.shared().trustStore().toString(),
              "--trust-store-password-file",
              file(Certificate.PASSWORD));
      assertThat(sync.exit()).as(sync.err()).isZero();
      mirror.assertHolds(rows);
      Child.Outcome verify = cluster.run("verify", "secured");
      assertThat(verify.exit()).as("%s", verify).isZero();
      assertThat(init.toString() + sync + verify).doesNotContain("-secret-");
      String minionToken = SecuredCluster.token(SecuredCluster.MINION).substring("Basic ".length());
      assertThat(tasksOf(cluster.pinot())).contains("secured_OFFLINE").doesNotContain(minionToken);
    }
  }

  @ParameterizedTest
  @EnumSource
  void ourEndpointsAnswerOnlyCallersWithRightsToTheTable(SecuredCluster cluster) {
    try (Mirror mine = cluster.pinot().create(orders.definition(rows).named("mine"));
        Mirror theirs = cluster.pinot().create(orders.definition(rows).named("theirs"))) {
      Pinot reader = cluster.as(READER);
      assertThat(reader.mirror(mine.name()).status().get("table").asText())
          .isEqualTo("mine_OFFLINE");
      assertDenied(() -> commit(reader, "mine"));
      assertDenied(() -> reader.post("/lakesync/tables/mine/verifications", ""));
      assertThatThrownBy(() -> reader.get("/lakesync/tables/mine/verifications/1-a"))
          .hasMessageContaining("no such verification");
      assertDenied(() -> reader.post("/lakesync/tables/mine/verifications/1-a/repair", ""));
      for (Pinot caller : List.of(reader, cluster.anonymous(), cluster.as("nobody"))) {
        assertDenied(() -> caller.mirror(theirs.name()).status());
        assertDenied(() -> caller.mirror("theirs_OFFLINE").status());
        assertDenied(() -> caller.mirror("absent").status());
        assertDenied(() -> caller.get("/lakesync/tables/theirs/status?tableName=mine"));
        assertDenied(() -> commit(caller, "theirs"));
        assertDenied(() -> caller.post("/lakesync/tables/theirs/verifications", ""));
        assertDenied(() -> caller.get("/lakesync/tables/theirs/verifications/1-a"));
        assertDenied(() -> caller.with("LakeSync-Segment", "any").upload("theirs", new byte[0]));
      }
      // The reader's right to shop.theirs is none to the default database's table of that name.
      assertThatThrownBy(() -> reader.with("database", "shop").mirror("theirs").status())
          .hasMessageMatching("(?s).*\\) 40[34]: .*");
    }
  }

  @Test
  void aFineGrainedAccessControlIsAskedAboutTheTable() {
    Pinot admin = SecuredCluster.CURRENT.pinot();
    assertDenied(() -> admin.mirror("sealed").status());
    assertDenied(() -> commit(admin, "sealed"));
    assertDenied(() -> admin.post("/lakesync/tables/sealed/verifications", ""));
    assertThatThrownBy(() -> admin.mirror("unsealed").status())
        .hasMessageContaining("has no table");
  }

  @Test
  void aFailedLoginSaysWhatToDoAndQuotesNoSecret() {
    Map<String, String> trust =
        Map.of(
            "LAKESYNC_TRUST_STORE",
            Certificate.shared().trustStore().toString(),
            "LAKESYNC_TRUST_STORE_PASSWORD",
            Certificate.PASSWORD);
    assertFails("give its certificate with --trust-store", Map.of());
    assertFails("Log in with --user", trust);
    assertFails("rights to this table", trust, "--token-file", file(SecuredCluster.token(READER)));
    assertFails("one line", trust, "--token-file", file("Bearer a-secret-\nb"));
    assertFails("Cannot read the file", trust, "--user", ADMIN, "--password-file", password(ADMIN));
    assertFails(
        "Cannot open the trust store", trust, "--trust-store-password-file", file("a-secret-"));
  }

  private static void assertFails(
      String remedy, Map<String, String> environment, String... options) {
    String[] command =
        Stream.concat(Stream.of("sync", "theirs"), Stream.of(options)).toArray(String[]::new);
    Child.Outcome outcome = SecuredCluster.OLDEST.run(environment, command);
    assertThat(outcome.exit()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains(remedy).doesNotContain("-secret-", "Basic ");
  }

  private static void commit(Pinot caller, String table) {
    caller.with("Accept", "text/plain").post("/lakesync/tables/" + table + "/swaps/1/commit", "");
  }

  private static void assertDenied(ThrowingCallable request) {
    assertThatThrownBy(request)
        .hasMessageMatching("(?s).*\\) 40[13]: .*")
        .hasMessageNotContaining("taskType");
  }

  private static String tasksOf(Pinot pinot) {
    return pinot
        .get("/tasks/DeltaTableIngestionTask/tasks")
        .valueStream()
        .map(job -> pinot.get("/tasks/task/" + job.asText() + "/config"))
        .toList()
        .toString();
  }

  private static String file(String content) {
    return Io.get(() -> Files.writeString(Checkout.folder("login").resolve("file"), content))
        .toString();
  }
}
