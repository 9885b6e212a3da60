package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.generator.status.Monitor;
import javax.inject.Inject;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.ControllerConf;
import org.apache.pinot.controller.LeadControllerManager;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.glassfish.jersey.server.spi.AbstractContainerLifecycleListener;
import org.glassfish.jersey.server.spi.Container;

/** Runs the {@link Monitor} while the API serves. Only here does a plugin get Pinot's settings. */
@Provider
public final class MonitorLifecycle extends AbstractContainerLifecycleListener {
  private final Monitor monitor;

  @Inject
  public MonitorLifecycle(
      PinotHelixResourceManager pinot, LeadControllerManager leaders, ControllerConf conf) {
    monitor = new Monitor(pinot, leaders, conf.isPinotTaskManagerSchedulerEnabled());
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
