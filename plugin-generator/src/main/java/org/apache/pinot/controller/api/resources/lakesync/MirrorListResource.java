package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.wire.status.MirrorList;
import io.lakesync.generator.pinot.MirrorTableLister;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.inject.Inject;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import org.apache.pinot.controller.api.access.AccessControl;
import org.apache.pinot.controller.api.access.AccessControlFactory;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.Authenticate;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/**
 * Lists the mirrors. The path names no table for Pinot to check, so this checks the caller's access
 * to each.
 */
@Api(tags = "LakeSync")
@Path("/lakesync/tables")
public final class MirrorListResource {
  private final PinotHelixResourceManager pinot;
  private final AccessControlFactory accessControls;

  @Inject
  public MirrorListResource(PinotHelixResourceManager pinot, AccessControlFactory accessControls) {
    this.pinot = pinot;
    this.accessControls = accessControls;
  }

  /** Answers with a {@link MirrorList}. */
  @GET
  @Produces(MediaType.APPLICATION_JSON)
  @Authenticate(AccessType.READ)
  @Authorize(targetType = TargetType.CLUSTER, action = "GetTable")
  @ApiOperation("The mirrors that the caller may read, in every database")
  public Response mirrors(@Context HttpHeaders headers) {
    AccessControl access = accessControls.create();
    List<String> readable =
        MirrorTableLister.mirrors(pinot, any -> true).stream()
            .map(TableNameBuilder::extractRawTableName)
            .distinct()
            .filter(table -> access.hasAccess(table, AccessType.READ, headers, "/lakesync/tables"))
            .filter(table -> PinotAdapter.current().allows(access, headers, table, "GetMetadata"))
            .toList();
    return MirrorEndpointResponder.json(
        Response.Status.OK,
        new MirrorList(readable, !PinotAdapter.current().serversChangeEncodings()));
  }
}
