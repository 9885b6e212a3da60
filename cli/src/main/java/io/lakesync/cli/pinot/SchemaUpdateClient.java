package io.lakesync.cli.pinot;

import io.lakesync.core.wire.status.SchemaUpdateReport;
import java.util.List;
import java.util.stream.Collectors;

/** Asks a controller to bring a mirror's Pinot schema up to its source's. */
public record SchemaUpdateClient(ControllerClient controller, String table) {

  /** With no names, it is for every column that is missing or too narrow. */
  public SchemaUpdateReport update(List<String> columns) {
    String query =
        columns.stream()
            .map(name -> "column=" + ControllerClient.encode(name))
            .collect(Collectors.joining("&"));
    String path =
        ControllerClient.mirrorPath(table, query.isEmpty() ? "schema" : "schema?" + query);
    return controller.read(
        controller.post(path, CliJson.MAPPER.createObjectNode()),
        SchemaUpdateReport.class,
        "update the schema of " + table);
  }
}
