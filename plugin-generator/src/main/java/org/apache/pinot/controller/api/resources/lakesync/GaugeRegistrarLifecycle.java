package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.generator.status.MirrorGaugeRegistrar;
import javax.inject.Inject;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.ControllerConf;
import org.apache.pinot.controller.LeadControllerManager;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.glassfish.jersey.server.spi.AbstractContainerLifecycleListener;
import org.glassfish.jersey.server.spi.Container;

/** Runs the {@link MirrorGaugeRegistrar} while the API serves. */
@Provider
public final class GaugeRegistrarLifecycle extends AbstractContainerLifecycleListener {
  private final MirrorGaugeRegistrar monitor;

  @Inject
  public GaugeRegistrarLifecycle(
      PinotHelixResourceManager pinot, LeadControllerManager leaders, ControllerConf conf) {
    monitor = new MirrorGaugeRegistrar(pinot, leaders, conf.isPinotTaskManagerSchedulerEnabled());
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
