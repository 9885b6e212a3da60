package io.lakesync.it.operator;

import static io.lakesync.it.clusters.SecuredCluster.ADMIN;
import static io.lakesync.it.clusters.SecuredCluster.READER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The operator's endpoints on both Pinot versions, behind basic auth. */
@ResourceLock(Locks.SECURED_CLUSTERS)
class EndpointsIT {
  private static final List<String> ENDPOINTS = List.of("health", "plan", "history");

  private final KernelTable source = new KernelTable();

  @ParameterizedTest
  @EnumSource
  void swaggerListsThem(SecuredCluster cluster) {
    JsonNode paths = cluster.pinot().get("/swagger.json").get("paths");
    assertThat(paths.fieldNames()).toIterable().contains("/lakesync/tables", "/lakesync.html");
    for (String endpoint : ENDPOINTS) {
      JsonNode get = paths.path("/lakesync/tables/{tableName}/" + endpoint).path("get");
      assertThat(get.path("parameters").findValuesAsText("name"))
          .contains("tableName")
          .isSubsetOf("tableName", "waitSeconds");
    }
  }

  @ParameterizedTest
  @EnumSource
  void theyAnswerOnlyCallersWithRightsToTheTable(SecuredCluster cluster) {
    try (Mirror mine = cluster.createAgain(source.definition().named("mine"));
        Mirror theirs = cluster.createAgain(source.definition().named("theirs"))) {
      Pinot reader = cluster.as(READER);
      assertThat(mirrors(reader)).containsExactly(mine.name());
      assertThat(mirrors(cluster.as(ADMIN))).contains(mine.name(), theirs.name());
      assertDenied(cluster.anonymous(), "/lakesync/tables");
      for (String endpoint : ENDPOINTS) {
        assertThat(reader.get("/lakesync/tables/mine/" + endpoint)).isNotEmpty();
        for (Pinot caller : List.of(reader, cluster.anonymous())) {
          assertDenied(caller, "/lakesync/tables/theirs/" + endpoint + "?tableName=mine");
        }
      }
      ChildProcess.Outcome status = cluster.run("status", "mine");
      assertThat(status.exit()).as(status.toString()).isZero();
      assertThat(status.out()).containsPattern("mine +behind +0 +none");
      assertThat(new String(cluster.anonymous().download("/lakesync.html"), UTF_8))
          .contains("<title>LakeSync")
          .doesNotContain("theirs");
    }
  }

  @Test
  void aFineGrainedAccessControlIsAskedAboutEachTable() {
    Pinot admin = SecuredCluster.CURRENT.pinot();
    ENDPOINTS.forEach(endpoint -> assertDenied(admin, "/lakesync/tables/sealed/" + endpoint));
    try (Mirror unlisted = admin.create(source.definition().named("unlisted"))) {
      assertThat(mirrors(admin)).doesNotContain(unlisted.name());
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "PINOT_HOME", matches = ".+")
  void statusSaysWhenQueryNullHandlingIsOff() {
    source.append(1, 10);
    for (SecuredCluster cluster : SecuredCluster.values()) {
      try (Mirror mirror = cluster.pinot().create(source.definition()).sync()) {
        ChildProcess.Outcome status = cluster.run("status", mirror.name());
        assertThat(status.exit()).as(status.toString()).isZero();
        assertThat(status.out().contains("query null handling off"))
            .as(status.out())
            .isEqualTo(cluster == SecuredCluster.CURRENT);
      }
    }
  }

  private static List<String> mirrors(Pinot caller) {
    return caller
        .get("/lakesync/tables")
        .get("mirrors")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  private static void assertDenied(Pinot caller, String path) {
    assertThatThrownBy(() -> caller.get(path)).hasMessageMatching("(?s).*\\) 40[13]: .*");
  }
}
