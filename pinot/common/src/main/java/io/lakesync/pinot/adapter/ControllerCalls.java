package io.lakesync.pinot.adapter;

import java.util.List;
import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.controller.api.access.AccessControl;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.core.minion.PinotTaskConfig;

/** The part of {@link PinotAdapter} that only a controller may use. */
public interface ControllerCalls {
  /** Whether servers ignore a segment's record of nulls unless the table asks for null handling. */
  boolean nullsNeedTableSetting();

  /**
   * The table, without its type, that a request names. It is exactly the one that Pinot's access
   * control has checked: with the {@code database} header where Pinot reads that, and else without.
   */
  String requestedTable(String name, HttpHeaders headers);

  /** Whether Pinot's fine-grained access control, if it has one, allows an action on a table. */
  boolean allows(AccessControl access, HttpHeaders headers, String table, String action);

  /** Whether Pinot would queue the tasks that a generator returns for the minions with this tag. */
  boolean queuesFor(PinotHelixResourceManager pinot, String minionTag);

  /** Submits the tasks as one job. */
  void submit(
      PinotHelixTaskResourceManager queue, List<PinotTaskConfig> tasks, HelixJobParameters job);

  /** The requests that save a schema with a column removed or retyped, as advice for a user. */
  String howToSaveIncompatibleSchema();

  /** Whether a server can be set up for masks. */
  boolean serversCanMask();

  /** Has every server reload the table's segments. */
  void reloadSegments(PinotHelixResourceManager pinot, String table);
}
