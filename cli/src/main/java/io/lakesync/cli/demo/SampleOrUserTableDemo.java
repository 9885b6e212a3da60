package io.lakesync.cli.demo;

import io.lakesync.cli.mirror.CommandLineSettings;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.DetectedSourceTable;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PinotTableCreator;
import io.lakesync.cli.pinot.SyncRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Mirrors a table into a sandbox, and prints what Pinot answers. */
public record SampleOrUserTableDemo(ControllerClient controller, PrintWriter out) {
  private static final String SAMPLE = "orders";

  /** Mirrors the user's own table. */
  public void mirror(DerivedSchemaAndConfig definition) throws InterruptedException {
    create(definition);
    String table = definition.table();
    new SyncRunner(controller, table, out::println).run();
    show("SELECT COUNT(*) FROM \"" + table + "\"");
    show("SELECT * FROM \"" + table + "\" LIMIT 5");
  }

  /** Writes a sample table in the folder, mirrors it, and changes it. */
  public void followSample(Path folder) throws IOException, InterruptedException {
    SampleDeltaTable orders = new SampleDeltaTable(folder);
    long first =
        orders.create(
            List.of(
                SampleOrder.placed(1, "Amara", "120.25"),
                SampleOrder.placed(2, "Bjorn", "35.99"),
                SampleOrder.placed(3, "Chen", "78.45")));
    DetectedSourceTable source =
        DetectedSourceTable.read(
            CommandLineSettings.of(folder.toString(), List.of()), Optional.empty());
    create(new DerivedSchemaAndConfig(new PinotTableName(SAMPLE), source, Optional.empty()));
    syncAndShow(first, "CREATE the table with three orders");
    syncAndShow(
        orders.insert(
            List.of(
                SampleOrder.placed(4, "Dalia", "249.95"), SampleOrder.placed(5, "Emre", "9.75"))),
        "INSERT orders 4 and 5");
    syncAndShow(orders.setStatus(2, "shipped"), "UPDATE order 2 to shipped");
    syncAndShow(orders.delete(4), "DELETE order 4");
  }

  private void create(DerivedSchemaAndConfig definition) {
    new PinotTableCreator(controller)
        .create(definition.table(), definition.schema(), definition.tableConfig());
    out.println("Created " + definition.summary() + ".");
  }

  private void syncAndShow(long version, String change) throws InterruptedException {
    out.println();
    out.println("Delta version " + version + ": " + change);
    new SyncRunner(controller, SAMPLE, progress -> {}).run();
    show("SELECT id, customer, status, amount FROM " + SAMPLE + " ORDER BY id");
  }

  private void show(String sql) {
    out.println("  pinot> " + sql);
    QueryResultFormatter.lines(controller.query(sql)).forEach(line -> out.println("  " + line));
  }
}
