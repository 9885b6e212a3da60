package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.DimensionSegmentStager;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.io.InputStream;
import javax.inject.Inject;
import javax.ws.rs.Consumes;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.Authenticate;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;

/**
 * The endpoint to which minions upload a dimension table's segments. Pinot's access control finds
 * the table by the parameter name {@code tableName}.
 */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
public final class DimensionSegmentUploadResource {
  private final PinotHelixResourceManager pinot;

  @Inject
  public DimensionSegmentUploadResource(PinotHelixResourceManager pinot) {
    this.pinot = pinot;
  }

  /** Answers 410 once the swap is no longer open. */
  @POST
  @Path("/swaps/{swap}/dimensionSegments/{segment}")
  @Consumes(MediaType.APPLICATION_OCTET_STREAM)
  @Authenticate(AccessType.CREATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Stores a dimension table's new segment, which servers get at the swap's commit")
  public Response stage(
      @PathParam("tableName") String name,
      @PathParam("swap") String swap,
      @PathParam("segment") String segment,
      @Context HttpHeaders headers,
      InputStream archive)
      throws Exception {
    String table = PinotAdapter.current().requestedTable(name, headers) + "_OFFLINE";
    boolean staged =
        new DimensionSegmentStager(new ControllerTableHandle(pinot, table))
            .stage(swap, segment, archive);
    return Response.status(staged ? Response.Status.OK : Response.Status.GONE).build();
  }
}
