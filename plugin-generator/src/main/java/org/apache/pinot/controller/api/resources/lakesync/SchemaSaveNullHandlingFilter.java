package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.SchemaNullHandlingEnabler;
import io.lakesync.pinot.state.MirrorZkState;
import java.util.Set;
import java.util.regex.Pattern;
import javax.inject.Inject;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerResponseContext;
import javax.ws.rs.container.ContainerResponseFilter;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Restores the mirrors' {@link SchemaNullHandlingEnabler} after someone saves a schema, before the
 * controller answers. A query that follows the save then finds nulls without waiting for a run.
 */
@Provider
public final class SchemaSaveNullHandlingFilter implements ContainerResponseFilter {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaSaveNullHandlingFilter.class);
  private static final Set<String> METHODS = Set.of("POST", "PUT");
  private static final Pattern PATHS = Pattern.compile("(schemas|tableConfigs)(/(?!validate$).*)?");

  private final PinotHelixResourceManager pinot;

  @Inject
  public SchemaSaveNullHandlingFilter(PinotHelixResourceManager pinot) {
    this.pinot = pinot;
  }

  @Override
  public void filter(ContainerRequestContext request, ContainerResponseContext response) {
    if (!METHODS.contains(request.getMethod())
        || !PATHS.matcher(request.getUriInfo().getPath()).matches()
        || response.getStatusInfo().getFamily() != Response.Status.Family.SUCCESSFUL) {
      return;
    }
    try {
      // The schema's name may be only in the request's body, which is gone by now.
      for (String table : MirrorZkState.tables(pinot.getPropertyStore())) {
        new SchemaNullHandlingEnabler(new ControllerTableHandle(pinot, table)).ensure();
      }
    } catch (RuntimeException e) {
      LOG.warn("Could not check the mirrors' schemas; will try again in a few seconds", e);
    }
  }
}
