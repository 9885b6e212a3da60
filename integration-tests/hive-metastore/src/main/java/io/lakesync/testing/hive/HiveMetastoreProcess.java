package io.lakesync.testing.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.thrift.TException;

/**
 * A Hive Metastore on the loopback port in its argument, with the database {@code sales}. It prints
 * the port of its {@link Hive2ClientBridge}. Each line of standard input then creates or alters a
 * table: its name, type and location, and any {@code key=value} parameters, with tabs between them.
 * A key that starts with {@code serde.} is the SerDe's. The process ends with its input.
 */
public final class HiveMetastoreProcess {
  private static final String DATABASE = "sales";
  private static final String SERDE = "serde.";

  private HiveMetastoreProcess() {}

  public static void main(String[] args) {
    PrintStream answers = System.out;
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace(System.err);
          Runtime.getRuntime().halt(1);
        });
    try {
      serve(Integer.parseInt(args[0]), answers);
    } catch (IOException | TException e) {
      throw new IllegalStateException(e);
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(int port, PrintStream answers) throws IOException, TException {
    Configuration settings = settings();
    Configuration clientSettings = new Configuration(settings);
    new Thread(() -> runServer(port, settings)).start();
    MetastoreConf.setVar(clientSettings, ConfVars.THRIFT_URIS, "thrift://127.0.0.1:" + port);
    MetastoreConf.setLongVar(clientSettings, ConfVars.THRIFT_CONNECTION_RETRIES, 600);
    HiveMetaStoreClient client = new HiveMetaStoreClient(clientSettings);
    Database sales = new Database();
    sales.setName(DATABASE);
    client.createDatabase(sales);
    answers.println(Hive2ClientBridge.start(port));
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      Table table = table(List.of(line.split("\t", -1)));
      if (client.tableExists(DATABASE, table.getTableName())) {
        client.alter_table(DATABASE, table.getTableName(), table);
      } else {
        client.createTable(table);
      }
      answers.println("done");
    }
  }

  private static Configuration settings() {
    Configuration settings = MetastoreConf.newMetastoreConf();
    Map.of(
            ConfVars.THRIFT_BIND_HOST, "127.0.0.1",
            ConfVars.CONNECT_URL_KEY, "jdbc:derby:memory:metastore;create=true",
            ConfVars.WAREHOUSE, Path.of("warehouse").toUri().toString(),
            ConfVars.EXPRESSION_PROXY_CLASS, DefaultPartitionExpressionProxy.class.getName(),
            ConfVars.TASK_THREADS_ALWAYS, EventCleanerTask.class.getName(),
            // Another host leads the housekeeping, which needs tables that Derby does not get here.
            ConfVars.METASTORE_HOUSEKEEPING_LEADER_ELECTION, "host",
            ConfVars.METASTORE_HOUSEKEEPING_LEADER_HOSTNAME, "none.invalid")
        .forEach((key, value) -> MetastoreConf.setVar(settings, key, value));
    MetastoreConf.setBoolVar(settings, ConfVars.AUTO_CREATE_ALL, true);
    MetastoreConf.setBoolVar(settings, ConfVars.SCHEMA_VERIFICATION, false);
    MetastoreConf.setLongVar(settings, ConfVars.SERVER_MIN_THREADS, 2);
    return settings;
  }

  private static void runServer(int port, Configuration settings) {
    try {
      HiveMetaStore.startMetaStore(port, HadoopThriftAuthBridge.getBridge(), settings);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static Table table(List<String> words) {
    Map<String, String> parameters = new HashMap<>(Map.of("EXTERNAL", "TRUE"));
    Map<String, String> serdeParameters = new HashMap<>();
    for (String word : words.subList(3, words.size())) {
      String[] pair = word.split("=", 2);
      (word.startsWith(SERDE) ? serdeParameters : parameters)
          .put(pair[0].replace(SERDE, ""), pair[1]);
    }
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(List.of(new FieldSchema("col", "array<string>", "")));
    if (!words.get(2).isEmpty()) {
      storage.setLocation(words.get(2));
    }
    storage.setSerdeInfo(
        new SerDeInfo("", "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", serdeParameters));
    Table table = new Table();
    table.setDbName(DATABASE);
    table.setTableName(words.get(0));
    table.setTableType(words.get(1));
    table.setParameters(parameters);
    table.setPartitionKeys(List.of());
    table.setSd(storage);
    return table;
  }
}
