package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DroppedTableLeftovers;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.controller.DroppedTableCleanup;
import io.lakesync.generator.controller.PauseAndRebuildRequests;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.status.StoredMirrorState;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.function.Consumer;
import javax.inject.Inject;
import javax.ws.rs.DELETE;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.Authenticate;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;

/**
 * The endpoints behind the commands pause, resume, rebuild and drop. The first three answer with a
 * {@link MirrorStatus}.
 */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
@Produces(MediaType.APPLICATION_JSON)
public final class PauseRebuildAndDropResource {
  private final PinotHelixResourceManager pinot;
  private final PinotHelixTaskResourceManager tasks;

  @Inject
  public PauseRebuildAndDropResource(
      PinotHelixResourceManager pinot, PinotHelixTaskResourceManager tasks) {
    this.pinot = pinot;
    this.tasks = tasks;
  }

  @POST
  @Path("/pause")
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "UpdateTableConfig")
  @ApiOperation("Stops a mirror from taking newer snapshots")
  public Response pause(@PathParam("tableName") String name, @Context HttpHeaders headers) {
    return request(name, headers, PauseAndRebuildRequests::pause);
  }

  @POST
  @Path("/resume")
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "UpdateTableConfig")
  @ApiOperation("Ends a mirror's pause, and has a run start")
  public Response resume(@PathParam("tableName") String name, @Context HttpHeaders headers) {
    return request(name, headers, PauseAndRebuildRequests::resume);
  }

  @POST
  @Path("/rebuild")
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Has a run rebuild every segment of a mirror, in one swap")
  public Response rebuild(@PathParam("tableName") String name, @Context HttpHeaders headers) {
    return request(name, headers, PauseAndRebuildRequests::rebuild);
  }

  /** Answers with {@link DroppedTableLeftovers}. */
  @DELETE
  @Path("/leftovers")
  @Authenticate(AccessType.DELETE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "DeleteTable")
  @ApiOperation("Removes what Pinot has left of a dropped mirror")
  public Response removeLeftovers(
      @PathParam("tableName") String name, @Context HttpHeaders headers) {
    String table = PinotAdapter.current().requestedTable(name, headers) + "_OFFLINE";
    try {
      return MirrorEndpointResponder.json(
          Response.Status.OK,
          new DroppedTableCleanup(new ControllerTableHandle(pinot, table), tasks).run());
    } catch (Refusal e) {
      return new MirrorEndpointResponder(pinot, name, headers).failure(e);
    }
  }

  private Response request(
      String name, HttpHeaders headers, Consumer<PauseAndRebuildRequests> request) {
    return new MirrorEndpointResponder(pinot, name, headers)
        .now(
            mirror -> {
              request.accept(new PauseAndRebuildRequests(mirror.table()));
              return StoredMirrorState.read(mirror, LiveInstancesWithJarStatus.read(pinot))
                  .status();
            });
  }
}
