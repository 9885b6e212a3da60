package org.apache.pinot.minion.api.resources.lakesync;

import io.lakesync.java11.JavaVersionCheck;
import javax.ws.rs.core.Feature;
import javax.ws.rs.core.FeatureContext;
import javax.ws.rs.ext.Provider;

/** Says why a minion has no LakeSync. Pinot silently skips the executors that it cannot load. */
@Provider
public final class MinionJavaCheck implements Feature {
  @Override
  public boolean configure(FeatureContext context) {
    return JavaVersionCheck.check("minion");
  }
}
