package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.wire.status.UnresolvedTableConfig;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.Map;
import javax.inject.Inject;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import org.apache.helix.AccessOption;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.Authenticate;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;

/**
 * Gives the command apply one table's stored config, so that its user needs no right to read all of
 * ZooKeeper. The config may hold secrets, so the caller must be allowed to edit it.
 */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
@Produces(MediaType.APPLICATION_JSON)
public final class UnresolvedTableConfigResource {
  private final PinotHelixResourceManager pinot;

  @Inject
  public UnresolvedTableConfigResource(PinotHelixResourceManager pinot) {
    this.pinot = pinot;
  }

  /** Answers with an {@link UnresolvedTableConfig}. */
  @GET
  @Path("/config")
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "UpdateTableConfig")
  @ApiOperation("An offline table's config as it is stored, with no variable filled in")
  public Response config(@PathParam("tableName") String name, @Context HttpHeaders headers) {
    String table = PinotAdapter.current().requestedTable(name, headers) + "_OFFLINE";
    // Only a listed name goes into a ZooKeeper path.
    ZNRecord stored = pinot.getAllTables().contains(table) ? read(table) : null;
    return MirrorEndpointResponder.json(
        Response.Status.OK,
        new UnresolvedTableConfig(stored == null ? Map.of() : stored.getSimpleFields()));
  }

  private ZNRecord read(String table) {
    String path = ZKMetadataProvider.constructPropertyStorePathForResourceConfig(table);
    return pinot.getPropertyStore().get(path, null, AccessOption.PERSISTENT);
  }
}
