package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.Refusal;

/** Creates a schema and its table in Pinot. It never changes one that already exists. */
public record PinotTableCreator(ControllerClient controller) {
  /** Refuses a name that a table or a schema has, in any letter case. */
  public void requireFree(String name) {
    requireFree(name, "Choose another --name");
  }

  /** The same, with the words for how to get another name. */
  public void requireFree(String name, String rename) {
    if (exists(name)) {
      throw new Refusal(
          "Pinot already has a table named " + name + ". " + rename + ", or delete it.");
    }
    if (controller.get("/schemas/" + encode(name)).succeeded()) {
      throw new Refusal(
          "Pinot already has a schema named " + name + ". " + rename + ", or delete it.");
    }
  }

  /** Creates the schema and then the table, and deletes the schema again if the table fails. */
  public void create(String name, JsonNode schema, JsonNode config) {
    controller.require(controller.post("/schemas?override=false", schema), "take the schema");
    try {
      new TableConfigAndSchemaClient(controller)
          .require(controller.post("/tables", config), config, "take the table config");
    } catch (Refusal failure) {
      try {
        // The table may exist although the response was lost.
        if (!exists(name)) {
          controller.require(controller.delete("/schemas/" + encode(name)), "delete the schema");
        }
      } catch (Refusal again) {
        throw new Refusal(
            failure.getMessage() + " Delete the schema " + name + " before you try again.", again);
      }
      throw failure;
    }
  }

  private boolean exists(String name) {
    return controller.tablesInDatabaseOf(name).stream().anyMatch(name::equalsIgnoreCase);
  }
}
