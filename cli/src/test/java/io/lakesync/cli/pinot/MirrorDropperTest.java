package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.wire.status.MirrorStatus;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MirrorDropperTest {
  private static final String STATUS = "GET /lakesync/tables/t/status";
  private static final String CONFIGS = "GET /tables/t";
  private static final String SCHEMA = "GET /schemas/t";
  private static final String DELETE_TABLE =
      "DELETE /tables/t?type=offline&retention=0d&ignoreActiveTasks=true";
  private static final String CLEAN_UP = "DELETE /lakesync/tables/t/leftovers";
  private static final String DELETE_SCHEMA = "DELETE /schemas/t";
  private static final String NOTHING_LEFT = "{\"servers\":[],\"schemaInUse\":false}";

  @AutoClose final ScriptedController pinot = new ScriptedController();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSchemaGoesUnlessAnotherTableUsesIt(boolean inUse) throws InterruptedException {
    haveTaskEntryIn("t_OFFLINE");
    pinot.on(CLEAN_UP, 200, "{\"servers\":[],\"schemaInUse\":" + inUse + "}");
    pinot.on(DELETE_SCHEMA, 200, "{}");

    assertThat(drop().contains("schema stays")).isEqualTo(inUse);
    assertThat(pinot.requests.contains(DELETE_SCHEMA)).isEqualTo(!inUse);
    assertThat(pinot.requests).contains(DELETE_TABLE).doesNotContain("GET /tables");
  }

  @Test
  void aSecondDropFinishesTheCleanUp() throws InterruptedException {
    haveTaskEntryIn("t_OFFLINE");
    pinot.on(STATUS, 404, "{\"message\":\"No such table.\"}");
    pinot.on(CONFIGS, 200, "{}");
    pinot.on(CLEAN_UP, 500, "{\"error\":\"ZooKeeper is away\"}");
    pinot.on(CLEAN_UP, 200, NOTHING_LEFT);

    assertThatThrownBy(this::drop)
        .hasMessageContainingAll(
            "table is deleted", "ZooKeeper is away", "schema is left", "lakesync drop t again");
    pinot.requests.clear();

    assertThat(drop()).contains("now removed");
    assertThat(pinot.requests)
        .filteredOn(request -> request.startsWith("DELETE"))
        .containsExactly(CLEAN_UP);
  }

  @Test
  void aSchemaThatCannotBeDeletedIsNamedWithTheRemedy() {
    haveTaskEntryIn("t_OFFLINE");
    pinot.on(CLEAN_UP, 200, NOTHING_LEFT);
    pinot.on(DELETE_SCHEMA, 500, "{\"error\":\"ZooKeeper is away\"}");

    assertThatThrownBy(this::drop)
        .hasMessageContainingAll("table is deleted", "ZooKeeper is away", DELETE_SCHEMA);
  }

  @Test
  void aSchemaWithoutATableIsNeverDeleted() throws InterruptedException {
    pinot.on(STATUS, 404, "{\"message\":\"No such table.\"}");
    pinot.on(SCHEMA, 200, "{\"schemaName\":\"t\"}");
    pinot.on(CLEAN_UP, 200, NOTHING_LEFT);

    assertThat(drop()).contains("the schema stays", DELETE_SCHEMA);
    assertThat(pinot.requests).doesNotContain(DELETE_TABLE, DELETE_SCHEMA);
  }

  @Test
  void aTaskEntryInTheRealtimeHalfDoesNotMakeTheOfflineHalfAMirror() {
    haveTaskEntryIn("t_REALTIME");

    assertThatThrownBy(this::drop).hasMessageContaining("never a mirror");
    assertThat(pinot.requests).noneMatch(request -> request.startsWith("DELETE"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"OFFLINE", "REALTIME"})
  void aTableThatIsNoMirrorKeepsItsSchema(String type) {
    pinot.on(STATUS, 404, "{\"message\":\"t is no mirror.\"}");
    pinot.on(CONFIGS, 200, "{\"" + type + "\":{}}");
    pinot.on(SCHEMA, 200, "{\"schemaName\":\"t\"}");

    assertThatThrownBy(this::drop).hasMessage("t is no mirror.");
    assertThat(pinot.requests).noneMatch(request -> request.startsWith("DELETE"));
  }

  @Test
  void aNameWithNeitherTableNorSchemaIsRefused() {
    pinot.on(STATUS, 404, "{\"message\":\"No such table.\"}");

    assertThatThrownBy(this::drop).hasMessage("No such table.");
  }

  private void haveTaskEntryIn(String table) {
    MirrorStatus status =
        new MirrorStatus(table, "Task", 0, "7", 0, null, null, 1, null, null, null);
    pinot.on(STATUS, 200, CliJson.pretty(status));
    pinot.on(CONFIGS, 200, "{\"OFFLINE\":{}}");
    pinot.on(SCHEMA, 200, "{\"schemaName\":\"t\"}");
    pinot.on(DELETE_TABLE, 200, "{}");
  }

  private String drop() throws InterruptedException {
    return new MirrorDropper(pinot.controller(), List.of("t")).drop("t");
  }
}
