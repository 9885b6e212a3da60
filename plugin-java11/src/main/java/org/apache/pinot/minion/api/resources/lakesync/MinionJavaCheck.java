package org.apache.pinot.minion.api.resources.lakesync;

import io.lakesync.java11.JavaVersionCheck;
import javax.ws.rs.core.Feature;
import javax.ws.rs.core.FeatureContext;
import javax.ws.rs.ext.Provider;

/**
 * Logs an error if a minion's Java is too old, since Pinot silently skips executors that it cannot
 * load.
 */
@Provider
public final class MinionJavaCheck implements Feature {
  @Override
  public boolean configure(FeatureContext context) {
    return JavaVersionCheck.check("minion");
  }
}
