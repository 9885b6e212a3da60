package io.lakesync.generator.status;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.pinot.MirrorTableLister;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.pinot.controller.LeadControllerManager;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps {@link MirrorGauges} for exactly the mirrors that this controller leads. It opens no
 * source.
 */
public final class MirrorGaugeRegistrar {
  private static final Logger LOG = LoggerFactory.getLogger(MirrorGaugeRegistrar.class);
  private static final Duration PERIOD = Duration.ofSeconds(10);

  private final PinotHelixResourceManager pinot;
  private final LeadControllerManager leaders;
  private final boolean scheduling;
  private final MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
  private final CountDownLatch stopped = new CountDownLatch(1);

  /** By the table's name without its type. Only the monitor's thread touches it. */
  private final Map<String, MirrorGauges> gauges = new HashMap<>();

  public MirrorGaugeRegistrar(
      PinotHelixResourceManager pinot, LeadControllerManager leaders, boolean scheduling) {
    this.pinot = pinot;
    this.leaders = leaders;
    this.scheduling = scheduling;
  }

  public void start() {
    ControllerThreadsAndTimeouts.WORKERS.execute(this::watch);
  }

  public void stop() {
    stopped.countDown();
  }

  private void watch() {
    try {
      while (!stopped.await(PERIOD.toMillis(), TimeUnit.MILLISECONDS)) {
        keepOnly(round());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      keepOnly(Set.of());
    }
  }

  /** The mirrors that it could read. For the others, no metric is better than a stale one. */
  private Set<String> round() {
    Set<String> read = new HashSet<>();
    try {
      List<String> led =
          pinot.getHelixZkManager().isConnected()
              ? MirrorTableLister.mirrors(pinot, leaders::isLeaderForTable)
              : List.of();
      if (!led.isEmpty()) {
        LiveInstancesWithJarStatus instances = LiveInstancesWithJarStatus.read(pinot);
        for (String name : led) {
          ControllerTableHandle table = new ControllerTableHandle(pinot, name);
          if (!read.contains(table.rawName()) && update(table, instances)) {
            read.add(table.rawName());
          }
        }
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.warn("Could not read the mirrors' metrics; will try again", e);
    }
    return read;
  }

  private boolean update(ControllerTableHandle table, LiveInstancesWithJarStatus instances) {
    try {
      Optional<TableWithTaskEntry> mirror = TableWithTaskEntry.read(table);
      if (mirror.isEmpty()) {
        return false;
      }
      HealthCheck healthCheck = HealthCheck.of(mirror.get(), instances, scheduling);
      MirrorGauges known = gauges.get(table.rawName());
      if (known == null) {
        MirrorGauges fresh = new MirrorGauges(healthCheck);
        jmx.registerMBean(fresh, nameOf(table.rawName()));
        gauges.put(table.rawName(), fresh);
      } else {
        known.update(healthCheck);
      }
      return true;
    } catch (JMException | RuntimeException e) {
      LOG.warn("{}: could not read its metrics; will try again", table.name(), e);
      return false;
    }
  }

  private void keepOnly(Set<String> tables) {
    for (String table : Set.copyOf(gauges.keySet())) {
      if (!tables.contains(table)) {
        gauges.remove(table);
        try {
          jmx.unregisterMBean(nameOf(table));
        } catch (JMException e) {
          LOG.warn("{}: could not remove its metrics", table, e);
        }
      }
    }
  }

  private static ObjectName nameOf(String table) throws JMException {
    return new ObjectName("io.lakesync:type=Mirror,table=" + ObjectName.quote(table));
  }
}
