package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.generator.table.ControllerGroovySetting;
import javax.inject.Inject;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.ControllerConf;
import org.glassfish.jersey.server.spi.AbstractContainerLifecycleListener;

/** Passes the controller's Groovy setting on. Pinot shows a task generator none of its settings. */
@Provider
public final class GroovySettingListener extends AbstractContainerLifecycleListener {
  @Inject
  public GroovySettingListener(ControllerConf conf) {
    ControllerGroovySetting.CONTROLLER.set(!conf.isDisableIngestionGroovy());
  }
}
