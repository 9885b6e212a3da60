package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.status.StoredMirrorState;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import javax.inject.Inject;
import javax.ws.rs.GET;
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
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;

/**
 * The endpoints for a mirror's status, and for a minion's request to commit. Pinot's access control
 * finds the table by the parameter name {@code tableName}.
 */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
public final class MirrorStatusAndCommitResource {
  private final PinotHelixResourceManager pinot;

  @Inject
  public MirrorStatusAndCommitResource(PinotHelixResourceManager pinot) {
    this.pinot = pinot;
  }

  /** Answers with a {@link MirrorStatus}. */
  @GET
  @Path("/status")
  @Produces(MediaType.APPLICATION_JSON)
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "GetMetadata")
  @ApiOperation("Which snapshot a mirror shows, its open swap and its last failure")
  public Response status(@PathParam("tableName") String name, @Context HttpHeaders headers) {
    return new MirrorEndpointResponder(pinot, name, headers)
        .now(
            mirror ->
                StoredMirrorState.read(mirror, LiveInstancesWithJarStatus.read(pinot)).status());
  }

  /** Answers with the name of a {@link CommitResult}. */
  @POST
  @Path("/swaps/{swap}/commit")
  @Produces(MediaType.TEXT_PLAIN)
  @Authenticate(AccessType.CREATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Commits a swap if it is ready. Minions call this when their segments are uploaded")
  public String commit(
      @PathParam("tableName") String name,
      @PathParam("swap") String swap,
      @Context HttpHeaders headers) {
    String table = PinotAdapter.current().requestedTable(name, headers) + "_OFFLINE";
    return pinot.getAllTables().contains(table)
        ? new ControllerTableHandle(pinot, table).swapDriver().tryCommit(swap).name()
        : CommitResult.ENDED.name();
  }
}
