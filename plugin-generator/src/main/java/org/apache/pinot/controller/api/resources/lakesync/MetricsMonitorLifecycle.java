package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.generator.status.MetricsMonitor;
import javax.inject.Inject;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.ControllerConf;
import org.apache.pinot.controller.LeadControllerManager;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.glassfish.jersey.server.spi.AbstractContainerLifecycleListener;
import org.glassfish.jersey.server.spi.Container;

/** Runs the {@link MetricsMonitor} while the API serves. */
@Provider
public final class MetricsMonitorLifecycle extends AbstractContainerLifecycleListener {
  private final MetricsMonitor monitor;

  @Inject
  public MetricsMonitorLifecycle(
      PinotHelixResourceManager pinot, LeadControllerManager leaders, ControllerConf conf) {
    monitor = new MetricsMonitor(pinot, leaders, conf.isPinotTaskManagerSchedulerEnabled());
  }

  @Override
  public void onStartup(Container container) {
    monitor.start();
  }

  @Override
  public void onShutdown(Container container) {
    monitor.stop();
  }
}
