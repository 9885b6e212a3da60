package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.cli.apply.FolderApplier;
import io.lakesync.core.wire.status.UnresolvedTableConfig;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplyToHybridTableTest {
  private static final String TASK =
      """
      {"taskTypeConfigsMap": {"DeltaTableIngestionTask": {"delta.ingestion.table.uri": "/t"}}}\
      """;
  private static final String CONFIG =
      "{\"tableName\": \"t\", \"tableType\": \"OFFLINE\", \"task\": " + TASK + "}";
  private static final String VALIDATE = "POST /tableConfigs/validate";

  @AutoClose final ScriptedController pinot = new ScriptedController();

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"name\": \"amount\", \"dataType\": \"INT\"}"})
  void aColumnOfTheRealtimeHalfIsNeitherRemovedNorRetyped(String wanted, @TempDir Path folder)
      throws IOException {
    String stored = "{\"name\": \"amount\", \"dataType\": \"LONG\"}";
    Files.writeString(folder.resolve("t.schema.json"), schema(wanted));
    Files.writeString(folder.resolve("t.table.json"), CONFIG);
    pinot.on("GET /lakesync/tables", 200, "{\"mirrors\":[\"t\"],\"reloadKeepsEncodings\":false}");
    pinot.on("GET /tables", 200, "{\"tables\":[\"t\"]}");
    pinot.on("GET /tables/t", 200, "{\"OFFLINE\":{},\"REALTIME\":{}}");
    pinot.on(
        "GET /lakesync/tables/t/config",
        200,
        CliJson.pretty(new UnresolvedTableConfig(Map.of("task", TASK))));
    pinot.on("GET /schemas/t", 200, schema(stored));
    pinot.on(VALIDATE, 200, validated(wanted));
    pinot.on(VALIDATE + "?validationTypesToSkip=ALL", 200, validated(stored));
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);

    assertThatThrownBy(() -> new FolderApplier(pinot.controller(), out, out).apply(folder, false))
        .hasMessage("Nothing was changed.");
    assertThat(printed.toString()).contains("remove or retype", "amount", "realtime half");
    assertThat(pinot.requests).noneMatch(request -> request.matches("(PUT|DELETE) .*"));
  }

  private static String validated(String column) {
    return "{\"schema\": %s, \"offline\": %s}".formatted(schema(column), CONFIG);
  }

  private static String schema(String column) {
    return "{\"schemaName\": \"t\", \"dimensionFieldSpecs\": [" + column + "]}";
  }
}
