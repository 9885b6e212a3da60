package io.lakesync.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PinotTableCreator;
import java.util.List;
import java.util.Optional;

/** Puts new mirrors in a Pinot cluster, for {@code --controller}. */
public record PinotDestination(ControllerClient controller) implements MirrorDestination {
  @Override
  public List<JsonNode> tableConfigsBeside(PinotTableName table) {
    return controller.offlineConfigsInDatabaseOf(table.text());
  }

  @Override
  public Optional<ControllerClient> cluster() {
    return Optional.of(controller);
  }

  @Override
  public void requireFree(PinotTableName table) {
    new PinotTableCreator(controller).requireFree(table.text());
  }

  @Override
  public void add(DerivedSchemaAndConfig definition) {
    new PinotTableCreator(controller)
        .create(definition.table(), definition.schema(), definition.tableConfig());
  }
}
