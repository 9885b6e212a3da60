package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.wire.status.DryRun;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorHistory;
import io.lakesync.core.wire.status.SnapshotVisibility;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.status.DryRunner;
import io.lakesync.generator.status.HealthCheck;
import io.lakesync.generator.status.SnapshotVisibilityCheck;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import io.swagger.annotations.ApiParam;
import java.time.Duration;
import javax.inject.Inject;
import javax.ws.rs.DefaultValue;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.QueryParam;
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

/** The read-only endpoints for a mirror's health, dry run and history. */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
@Produces(MediaType.APPLICATION_JSON)
public final class MirrorDiagnosticsResource {
  private final PinotHelixResourceManager pinot;
  private final ControllerConf conf;

  @Inject
  public MirrorDiagnosticsResource(PinotHelixResourceManager pinot, ControllerConf conf) {
    this.pinot = pinot;
    this.conf = conf;
  }

  /** Answers with a {@link MirrorHealth}. */
  @GET
  @Path("/health")
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "GetMetadata")
  @ApiOperation("How far a mirror is behind its source, and why")
  public void health(
      @PathParam("tableName") String name,
      @ApiParam("How long to wait for the source, from 1 to 300")
          @QueryParam("waitSeconds")
          @DefaultValue("15")
          int waitSeconds,
      @Context HttpHeaders headers,
      @ApiParam(hidden = true) @Suspended AsyncResponse response) {
    Duration patience =
        Duration.ofSeconds(
            Math.max(1, Math.min(waitSeconds, HealthCheck.LONGEST_WAIT.toSeconds())));
    boolean scheduling = conf.isPinotTaskManagerSchedulerEnabled();
    new MirrorEndpointResponder(pinot, name, headers)
        .later(
            response,
            mirror ->
                HealthCheck.of(mirror, LiveInstancesWithJarStatus.read(pinot), scheduling)
                    .health(patience));
  }

  /** Answers with a {@link DryRun}. */
  @GET
  @Path("/plan")
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "GetMetadata")
  @ApiOperation("What a run would build, mask, drop and keep now. Changes nothing")
  public void plan(
      @PathParam("tableName") String name,
      @Context HttpHeaders headers,
      @ApiParam(hidden = true) @Suspended AsyncResponse response) {
    new MirrorEndpointResponder(pinot, name, headers).later(response, DryRunner::of);
  }

  /** Answers with a {@link SnapshotVisibility}. */
  @GET
  @Path("/visibility")
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "GetMetadata")
  @ApiOperation("Whether a mirror shows a given snapshot, or a later one")
  public void visibility(
      @PathParam("tableName") String name,
      @QueryParam("snapshot") @DefaultValue("") String snapshot,
      @Context HttpHeaders headers,
      @ApiParam(hidden = true) @Suspended AsyncResponse response) {
    new MirrorEndpointResponder(pinot, name, headers)
        .later(response, mirror -> SnapshotVisibilityCheck.of(mirror, snapshot.strip()));
  }

  /** Answers with a {@link MirrorHistory}. */
  @GET
  @Path("/history")
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "GetMetadata")
  @ApiOperation("A mirror's recent swaps, and its lag over the last six hours")
  public Response history(@PathParam("tableName") String name, @Context HttpHeaders headers) {
    return new MirrorEndpointResponder(pinot, name, headers)
        .now(
            mirror ->
                new MirrorHistory(
                    mirror.table().zkState().swapHistory(), mirror.table().zkState().lagHistory()));
  }
}
