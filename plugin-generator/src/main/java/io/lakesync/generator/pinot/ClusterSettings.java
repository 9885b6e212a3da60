package io.lakesync.generator.pinot;

import io.lakesync.core.Refusal;
import io.lakesync.core.swap.SwapCleanupDelays;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.helix.model.HelixConfigScope;
import org.apache.helix.model.builder.HelixConfigScopeBuilder;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.jspecify.annotations.Nullable;

/** The settings in Pinot's cluster config that bear on every mirror. */
public final class ClusterSettings {
  private static final String GRACE = "lakesync.graceSeconds";
  private static final String TOMBSTONE = "lakesync.tombstoneSeconds";
  private static final String MAX_SUBTASKS = "minion.maxAllowedSubTasksPerTask";
  private static final String QUERY_TIMEOUT = "pinot.broker.timeoutMs";

  static final List<String> KEYS = List.of(GRACE, TOMBSTONE, MAX_SUBTASKS, QUERY_TIMEOUT);

  /** A job's task configs share one ZooKeeper node, and so do their states. */
  private static final int MAX_TASKS_PER_JOB = 1000;

  private final Map<String, String> config;

  private ClusterSettings(Map<String, String> config) {
    this.config = config;
  }

  public static ClusterSettings read(PinotHelixResourceManager pinot) {
    HelixConfigScope cluster =
        new HelixConfigScopeBuilder(HelixConfigScope.ConfigScopeProperty.CLUSTER)
            .forCluster(pinot.getHelixClusterName())
            .build();
    return new ClusterSettings(pinot.getHelixAdmin().getConfig(cluster, KEYS));
  }

  /** The default grace stretches to twice the longest that the table's queries may take. */
  public SwapCleanupDelays timing(@Nullable TableConfig table) {
    long queryMillis =
        Optional.ofNullable(table)
            .map(TableConfig::getQueryConfig)
            .map(query -> query.getTimeoutMs())
            .or(() -> number(QUERY_TIMEOUT))
            .orElse(0L);
    Duration usualGrace =
        Collections.max(
            List.of(
                SwapCleanupDelays.DEFAULT.grace(), Duration.ofMillis(queryMillis).multipliedBy(2)));
    return new SwapCleanupDelays(
        seconds(GRACE, usualGrace), seconds(TOMBSTONE, SwapCleanupDelays.DEFAULT.tombstone()));
  }

  /** Never refuses, since it is asked for all tables at once. Pinot ignores a bad value too. */
  public static int maxTasksPerJob(PinotHelixResourceManager pinot) {
    String cap = read(pinot).config.getOrDefault(MAX_SUBTASKS, "");
    return cap.matches("[1-9]\\d{0,8}")
        ? Math.min(Integer.parseInt(cap), MAX_TASKS_PER_JOB)
        : MAX_TASKS_PER_JOB;
  }

  private Duration seconds(String key, Duration otherwise) {
    return number(key).map(Duration::ofSeconds).orElse(otherwise);
  }

  private Optional<Long> number(String key) {
    Optional<String> text = Optional.ofNullable(config.get(key)).map(String::strip);
    if (text.isPresent() && !text.get().matches("\\d{1,12}")) {
      throw new Refusal(
          "The cluster config %s is \"%s\". Give a whole number.".formatted(key, text.get()));
    }
    return text.map(Long::parseLong);
  }
}
