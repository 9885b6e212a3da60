package io.lakesync.testing.current.masks;

import io.lakesync.server.MaskingPlanMaker;
import io.lakesync.server.MaskingTableDataManagerProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.helix.HelixManager;
import org.apache.helix.PreConnectCallback;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.datatable.DataTableFactory;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.InstanceRequest;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.utils.fetcher.SegmentFetcherFactory;
import org.apache.pinot.core.data.manager.BaseTableDataManager;
import org.apache.pinot.core.data.manager.InstanceDataManager;
import org.apache.pinot.core.data.manager.provider.DefaultTableDataManagerProvider;
import org.apache.pinot.core.data.manager.provider.TableDataManagerProvider;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.plan.maker.PlanMaker;
import org.apache.pinot.core.query.executor.ServerQueryExecutorV1Impl;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.core.query.reduce.BrokerReduceService;
import org.apache.pinot.core.query.request.ServerQueryRequest;
import org.apache.pinot.core.transport.ServerRoutingInstance;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.local.utils.SegmentLocks;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.utils.ReadMode;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/**
 * A server's table data manager and query executor, with a broker's parser and reducer around them.
 * Only Helix and the settings are stand-ins.
 */
final class InProcessServer implements AutoCloseable {
  static final String INSTANCE = "Server_test";

  private final ExecutorService threads = Executors.newFixedThreadPool(2);
  private final ExecutorService queryThreads = ReleaseNeutralCalls.passingQueryContext(threads);
  private final List<PreConnectCallback> preConnect = new ArrayList<>();
  private final ServerQueryExecutorV1Impl executor = new ServerQueryExecutorV1Impl();
  private final BrokerReduceService reducer =
      new BrokerReduceService(
          new PinotConfiguration(Map.of("pinot.broker.max.reduce.threads.per.query", 1)));
  private final Schema schema;
  private final BaseTableDataManager manager;

  static InProcessServer masking(StoredTable table, Path dataDir) throws Exception {
    return new InProcessServer(
        table, dataDir, new MaskingTableDataManagerProvider(), MaskingPlanMaker.class, Map.of());
  }

  static InProcessServer stock(StoredTable table, Path dataDir) throws Exception {
    return new InProcessServer(
        table,
        dataDir,
        new DefaultTableDataManagerProvider(),
        InstancePlanMakerImplV2.class,
        Map.of());
  }

  /**
   * @param overrides answers of {@link InstanceDataManagerConfig}, by the names of its methods
   */
  InProcessServer(
      StoredTable table,
      Path dataDir,
      TableDataManagerProvider provider,
      Class<? extends PlanMaker> planMaker,
      Map<String, Object> overrides)
      throws Exception {
    schema = table.schema();
    SegmentFetcherFactory.init(
        new PinotConfiguration(Map.of("file.retry.count", 1, "protocols", "file")));
    ReleaseNeutralCalls.ArgumentSink addCallback =
        callback -> preConnect.add((PreConnectCallback) callback);
    HelixManager helix =
        ReleaseNeutralCalls.implement(
            HelixManager.class,
            Map.of(
                "getHelixPropertyStore",
                table.store(),
                "getInstanceName",
                INSTANCE,
                "getSessionId",
                "session",
                "addPreConnectCallback",
                addCallback));
    ReleaseNeutralCalls.call(
        provider, "init", settings(dataDir, overrides), helix, new SegmentLocks());
    manager =
        (BaseTableDataManager)
            Objects.requireNonNull(
                ReleaseNeutralCalls.call(
                    provider, "getTableDataManager", table.config(), schema, threads));
    executor.init(
        new PinotConfiguration(Map.of("plan.maker.class", planMaker.getName(), "timeout", 600_000)),
        ReleaseNeutralCalls.implement(
            InstanceDataManager.class, Map.of("getTableDataManager", manager)),
        ServerMetrics.get());
    preConnect.forEach(PreConnectCallback::onPreConnect);
    manager.start();
  }

  private static InstanceDataManagerConfig settings(Path dataDir, Map<String, Object> overrides) {
    Map<String, Object> answers = new HashMap<>();
    answers.put("getInstanceId", INSTANCE);
    answers.put("getInstanceDataDir", dataDir.toString());
    answers.put("getReadMode", ReadMode.mmap);
    answers.put("getConfig", new PinotConfiguration());
    answers.put("getTierConfigs", Map.of());
    answers.put("getDeletedSegmentsCacheSize", 100);
    answers.put("getDeletedSegmentsCacheTtlMinutes", 10);
    answers.put("shouldCheckCRCOnSegmentLoad", true);
    answers.putAll(overrides);
    return ReleaseNeutralCalls.implement(InstanceDataManagerConfig.class, answers);
  }

  BaseTableDataManager manager() {
    return manager;
  }

  void load(String... segments) throws Exception {
    for (String segment : segments) {
      manager.addOnlineSegment(segment);
    }
  }

  void reload(String segment, boolean download) throws Exception {
    ReleaseNeutralCalls.reloadSegment(
        manager,
        segment,
        schema,
        manager.fetchIndexLoadingConfig(),
        manager.fetchZKMetadata(segment),
        loaded(segment).getSegmentMetadata(),
        download);
  }

  IndexSegment loaded(String segment) {
    SegmentDataManager acquired = Objects.requireNonNull(manager.acquireSegment(segment), segment);
    manager.releaseSegment(acquired);
    return acquired.getSegment();
  }

  Path folderOf(String segment) {
    return loaded(segment).getSegmentMetadata().getIndexDir().toPath();
  }

  /** Queries these segments of the table "t", and gives each row as text. */
  List<String> query(List<String> segments, String sql) throws Exception {
    return Objects.requireNonNull(respond(segments, sql).getResultTable()).getRows().stream()
        .map(Arrays::deepToString)
        .toList();
  }

  BrokerResponseNative respond(List<String> segments, String sql) throws Exception {
    PinotQuery query = CalciteSqlParser.compileToPinotQuery(sql);
    Objects.requireNonNull(query.getDataSource()).setTableName(StoredTable.NAME);
    new QueryOptimizer().optimize(query, schema);
    BrokerRequest request = CalciteSqlCompiler.convertToBrokerRequest(query);
    InstanceRequest toServer = new InstanceRequest(1, request);
    toServer.setSearchSegments(segments);
    BrokerResponseNative response =
        ReleaseNeutralCalls.inQueryContext(
            () -> {
              DataTable sent =
                  executor
                      .execute(
                          new ServerQueryRequest(
                              toServer, ServerMetrics.get(), System.currentTimeMillis()),
                          queryThreads)
                      .toDataTable();
              Map<ServerRoutingInstance, DataTable> received = new HashMap<>();
              received.put(
                  new ServerRoutingInstance("server", 1, TableType.OFFLINE),
                  DataTableFactory.getDataTable(sent.toBytes()));
              return reducer.reduceOnDataTable(
                  request, request, received, 600_000, BrokerMetrics.get());
            });
    if (!response.getExceptions().isEmpty()) {
      throw new IllegalStateException(sql + " failed: " + response.getExceptions());
    }
    return response;
  }

  @Override
  public void close() {
    manager.shutDown();
    reducer.shutDown();
    threads.shutdown();
  }
}
