package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PinotTableCreatorTest {
  private static final JsonNode EMPTY = CliJson.MAPPER.createObjectNode();

  @AutoClose final ScriptedController pinot = new ScriptedController();
  private final PinotTableCreator tables = new PinotTableCreator(pinot.controller());

  @Test
  void aNameThatATableOrASchemaHasIsNotFree() {
    pinot.on("GET /tables", 200, "{\"tables\":[\"Orders\"]}");
    pinot.on("GET /schemas/items", 200, "{}");

    assertThatThrownBy(() -> tables.requireFree("orders")).hasMessageContaining("table named");
    assertThatThrownBy(() -> tables.requireFree("items")).hasMessageContaining("schema named");
  }

  @Test
  void aRefusedTableLeavesNoSchema() {
    pinot.on("POST /schemas?override=false", 200, "{}");
    pinot.on("POST /tables", 400, "{\"error\":\"No tenant\\n\\tat org.apache.pinot\"}");
    pinot.on("GET /tables", 200, "{\"tables\":[]}");
    pinot.on("DELETE /schemas/t", 200, "{}");

    assertThatThrownBy(() -> tables.create("t", EMPTY, EMPTY)).hasMessageEndingWith("No tenant.");
    assertThat(pinot.requests).endsWith("DELETE /schemas/t");
  }

  @Test
  void aTableThatWasMadeDespiteAnErrorKeepsItsSchema() {
    pinot.on("POST /schemas?override=false", 200, "{}");
    pinot.on("POST /tables", 504, "<html>");
    pinot.on("GET /tables", 200, "{\"tables\":[\"t\"]}");

    assertThatThrownBy(() -> tables.create("t", EMPTY, EMPTY)).hasMessageContaining("504");
    assertThat(pinot.requests).noneMatch(request -> request.startsWith("DELETE"));
  }
}
