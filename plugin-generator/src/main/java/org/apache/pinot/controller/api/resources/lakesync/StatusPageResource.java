package org.apache.pinot.controller.api.resources.lakesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.generator.status.StatusPageAssets;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Response;

/**
 * Serves the status page. Pinot requires no login for a file at the root path, as for its own
 * console.
 */
@Api(tags = "LakeSync")
@Path("/lakesync.html")
public final class StatusPageResource {
  private static final StatusPageAssets PAGE = StatusPageAssets.load();

  @GET
  @Produces("text/html; charset=utf-8")
  @ApiOperation("A page with each mirror's state, recent swaps and lag")
  public Response page() {
    return Response.ok(PAGE.html().getBytes(UTF_8))
        .header("Content-Security-Policy", PAGE.policy())
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "no-referrer")
        .header("Cache-Control", "no-cache")
        .build();
  }
}
