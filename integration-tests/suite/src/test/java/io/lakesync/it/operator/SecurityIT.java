package io.lakesync.it.operator;

import static io.lakesync.it.clusters.SecuredCluster.ADMIN;
import static io.lakesync.it.clusters.SecuredCluster.READER;
import static io.lakesync.it.clusters.SecuredCluster.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.KeyFiles;
import io.lakesync.testing.Certificate;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Controllers with basic auth and TLS. */
@ResourceLock(Locks.SECURED_CLUSTERS)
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
    ChildProcess.Outcome init = cluster.run("init", orders.uri(), "--name", "secured");
    assertThat(init.exit()).as(init.err()).isZero();
    try (Mirror mirror = cluster.pinot().mirror("secured")) {
      ChildProcess.Outcome sync =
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
      ChildProcess.Outcome verify = cluster.run("verify", "secured");
      assertThat(verify.exit()).as("%s", verify).isZero();
      assertThat(init.toString() + sync + verify).doesNotContain("-secret-");
      String minionToken = SecuredCluster.token(SecuredCluster.MINION).substring("Basic ".length());
      assertThat(tasksOf(cluster.pinot(), "DeltaTableIngestionTask"))
          .contains("secured_OFFLINE")
          .doesNotContain(minionToken);
      assertThat(tasksOf(cluster.pinot(), "LakeSyncVerification"))
          .contains("\"lakesync.loginNeedsTls\":\"true\"");
    }
  }

  @ParameterizedTest
  @EnumSource
  void ourEndpointsAnswerOnlyCallersWithRightsToTheTable(SecuredCluster cluster) {
    try (Mirror mine = cluster.createAgain(orders.definition(rows).named("mine"));
        Mirror theirs = cluster.createAgain(orders.definition(rows).named("theirs"))) {
      Pinot reader = cluster.as(READER);
      assertThat(reader.mirror(mine.name()).status().get("table").asText())
          .isEqualTo("mine_OFFLINE");
      assertDenied(() -> commit(reader, "mine"));
      assertMaskUploadsDenied(reader, "mine");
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
        assertMaskUploadsDenied(caller, "theirs");
        assertDenied(() -> caller.post("/lakesync/tables/theirs/verifications", ""));
        assertDenied(() -> caller.get("/lakesync/tables/theirs/verifications/1-a"));
        assertDenied(() -> caller.with("LakeSync-Segment", "any").upload("theirs", new byte[0]));
      }
      // The reader's right to shop.theirs is none to the default database's table of that name.
      assertThatThrownBy(() -> reader.with("database", "shop").mirror("theirs").status())
          .hasMessageMatching("(?s).*\\) 40[34]: .*");
      assertOnlyAnEditorMayChangeMine(cluster);
    }
  }

  /** Pinot 1.x refuses the config itself, and 0.11 its first run. */
  @ParameterizedTest
  @EnumSource
  void aKeyFileIsReadOnlyInAFolderThatTheOperatorLists(SecuredCluster cluster) throws IOException {
    S3Server s3 = S3Server.shared();
    String bucket = s3.createBucket("keyed-" + cluster.name().toLowerCase(Locale.ROOT));
    KeyFiles outside = KeyFiles.of(S3Server.READER);
    Path folder = Files.createTempDirectory(SecuredCluster.KEY_FOLDER, "keys");
    KeyFiles inside = new KeyFiles(folder.resolve("access"), folder.resolve("secret"));
    inside.write(S3Server.READER);
    try (S3Front front = s3.front()) {
      Function<KeyFiles, TableDefinition> table =
          keys ->
              keys.addTo(orders.definition(rows))
                  .source("uri", bucket + "/absent")
                  .source("s3.region", S3Server.REGION)
                  .source("s3.endpoint", front.endpoint());
      assertThatThrownBy(
              () -> {
                try (Mirror mirror = cluster.pinot().create(table.apply(outside))) {
                  throw new AssertionError(mirror.syncError());
                }
              })
          .hasMessageContainingAll("accessKeyFile names no file in", "LAKESYNC_ALLOWED_FOLDERS");
      assertThat(front.requests()).isEmpty();

      try (Mirror mirror = cluster.pinot().create(table.apply(inside))) {
        assertThat(mirror.syncError()).doesNotContain("LAKESYNC_ALLOWED_FOLDERS");
      }
      assertThat(front.requests())
          .map(S3Request::accessKey)
          .containsOnly(S3Server.READER.accessKey());
    }
  }

  @Test
  void aFineGrainedAccessControlIsAskedAboutTheTable() {
    Pinot admin = SecuredCluster.CURRENT.pinot();
    assertDenied(() -> admin.mirror("sealed").status());
    assertDenied(() -> commit(admin, "sealed"));
    assertMaskUploadsDenied(admin, "sealed");
    assertDenied(() -> admin.post("/lakesync/tables/sealed/verifications", ""));
    for (String endpoint : List.of("pause", "resume", "rebuild", "schema")) {
      assertDenied(() -> admin.post("/lakesync/tables/sealed/" + endpoint, ""));
    }
    assertDenied(() -> admin.get("/lakesync/tables/sealed/config"));
    assertDenied(() -> admin.get("/lakesync/tables/sealed/visibility?snapshot=0"));
    assertDenied(() -> admin.delete("/lakesync/tables/sealed/leftovers"));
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

  private static void assertOnlyAnEditorMayChangeMine(SecuredCluster cluster) {
    String path = "/lakesync/tables/mine/";
    Pinot admin = cluster.pinot();
    for (Pinot caller : List.of(cluster.anonymous(), cluster.as(READER))) {
      for (String endpoint : List.of("pause", "resume", "rebuild", "schema")) {
        assertDenied(() -> caller.post(path + endpoint, ""));
      }
      assertDenied(() -> caller.get(path + "config"));
      assertDenied(() -> caller.delete(path + "leftovers"));
      assertDenied(() -> caller.get("/lakesync/tables/theirs/visibility?snapshot=0"));
    }
    assertThat(cluster.as(READER).get(path + "visibility?snapshot=0").has("visible")).isTrue();
    assertThat(admin.get(path + "config").toString()).contains("mine_OFFLINE");
    assertThat(admin.post(path + "schema", "").get("changes")).isEmpty();
    assertThat(admin.post(path + "pause", "").hasNonNull("pause")).isTrue();
    // A refusal for another reason shows that the caller was let in, and starts no run.
    for (String endpoint : List.of("resume", "rebuild")) {
      assertThatThrownBy(() -> admin.post("/lakesync/tables/absent/" + endpoint, ""))
          .hasMessageContaining("has no table");
    }
    assertThatThrownBy(() -> admin.delete(path + "leftovers"))
        .hasMessageContaining("The table exists");
    assertThatThrownBy(() -> admin.delete("/lakesync/tables/mine%23/leftovers"))
        .hasMessageContaining("Give the name that it had");
    admin.delete("/lakesync/tables/absent/leftovers");
  }

  private static void assertFails(
      String remedy, Map<String, String> environment, String... options) {
    String[] command =
        Stream.concat(Stream.of("sync", "theirs"), Stream.of(options)).toArray(String[]::new);
    ChildProcess.Outcome outcome = SecuredCluster.OLDEST.run(environment, command);
    assertThat(outcome.exit()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains(remedy).doesNotContain("-secret-", "Basic ");
  }

  private static void commit(Pinot caller, String table) {
    caller.with("Accept", "text/plain").post("/lakesync/tables/" + table + "/swaps/1/commit", "");
  }

  /** With another content type, the answer would be 415 before any access check. */
  private static void assertMaskUploadsDenied(Pinot caller, String table) {
    String swap = "/lakesync/tables/" + table + "/swaps/1";
    assertDenied(() -> caller.postBytes(swap + "/masks", new byte[0]));
    assertDenied(() -> caller.postBytes(swap + "/rowMaps/x", new byte[0]));
  }

  private static void assertDenied(ThrowingCallable request) {
    assertThatThrownBy(request)
        .hasMessageMatching("(?s).*\\) 40[13]: .*")
        .hasMessageNotContaining("taskType");
  }

  private static String tasksOf(Pinot pinot, String queue) {
    return pinot
        .get("/tasks/" + queue + "/tasks")
        .valueStream()
        .map(job -> pinot.get("/tasks/task/" + job.asText() + "/config"))
        .toList()
        .toString();
  }

  private static String file(String content) {
    return Unchecked.get(() -> Files.writeString(Checkout.folder("login").resolve("file"), content))
        .toString();
  }
}
