package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.wire.verify.VerificationReport;
import io.lakesync.generator.verify.ControllerTlsDetector;
import io.lakesync.generator.verify.VerificationAndRepairCoordinator;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import io.swagger.annotations.ApiParam;
import javax.inject.Inject;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.container.AsyncResponse;
import javax.ws.rs.container.Suspended;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import org.apache.pinot.controller.ControllerConf;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.Authenticate;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;

/** Verifies and repairs a mirror. Each endpoint answers with a {@link VerificationReport}. */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}/verifications")
@Produces(MediaType.APPLICATION_JSON)
public final class VerificationResource {
  private final PinotHelixResourceManager pinot;
  private final boolean hasTls;

  @Inject
  public VerificationResource(PinotHelixResourceManager pinot, ControllerConf conf) {
    this.pinot = pinot;
    this.hasTls = ControllerTlsDetector.isOn(conf);
  }

  @POST
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "CreateTask")
  @ApiOperation("Begins to compare a mirror's values with its source's, unless that is under way")
  public void beginVerification(
      @PathParam("tableName") String name,
      @Context HttpHeaders headers,
      @ApiParam(hidden = true) @Suspended AsyncResponse response) {
    new MirrorEndpointResponder(pinot, name, headers)
        .later(response, mirror -> VerificationAndRepairCoordinator.begin(mirror, hasTls));
  }

  @GET
  @Path("/{id}")
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "GetMetadata")
  @ApiOperation("A verification's progress or findings. Ten minutes without this call end it")
  public Response verification(
      @PathParam("tableName") String name,
      @PathParam("id") String id,
      @Context HttpHeaders headers) {
    return new MirrorEndpointResponder(pinot, name, headers)
        .now(mirror -> new VerificationAndRepairCoordinator(mirror.table()).report(id));
  }

  @POST
  @Path("/{id}/repair")
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Has the next run rebuild the segments in which a verification found a difference")
  public Response repair(
      @PathParam("tableName") String name,
      @PathParam("id") String id,
      @Context HttpHeaders headers) {
    return new MirrorEndpointResponder(pinot, name, headers)
        .now(mirror -> new VerificationAndRepairCoordinator(mirror.table()).repair(id));
  }
}
