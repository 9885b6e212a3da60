package io.lakesync.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.pinot.ControllerClient;
import java.util.List;
import java.util.Optional;

/** Where {@code lakesync init} puts a new mirror's schema and table config. */
public interface MirrorDestination {
  /** The offline table configs that are already there, beside where this table would go. */
  List<JsonNode> tableConfigsBeside(PinotTableName table);

  /** The cluster that the mirrors will run in, if that is known. */
  Optional<ControllerClient> cluster();

  /** Refuses a name that is taken. */
  void requireFree(PinotTableName table);

  /** Stores a definition. It never changes one that is already there. */
  void add(DerivedSchemaAndConfig definition);
}
