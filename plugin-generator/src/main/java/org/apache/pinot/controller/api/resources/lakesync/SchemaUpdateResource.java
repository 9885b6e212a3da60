package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.wire.status.SchemaUpdateReport;
import io.lakesync.generator.schema.SchemaUpdateRequestHandler;
import io.lakesync.generator.status.HealthCheck;
import io.lakesync.generator.status.SharedBackgroundSourceReads;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.inject.Inject;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.QueryParam;
import javax.ws.rs.container.AsyncResponse;
import javax.ws.rs.container.Suspended;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.Authenticate;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.core.auth.Authorize;
import org.apache.pinot.core.auth.TargetType;

/** The endpoint behind {@code lakesync update-schema}. */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}/schema")
@Produces(MediaType.APPLICATION_JSON)
public final class SchemaUpdateResource {
  private static final SharedBackgroundSourceReads<SchemaUpdateReport> UPDATES =
      new SharedBackgroundSourceReads<>(HealthCheck.LONGEST_WAIT);

  private final PinotHelixResourceManager pinot;

  @Inject
  public SchemaUpdateResource(PinotHelixResourceManager pinot) {
    this.pinot = pinot;
  }

  /** Answers with a {@link SchemaUpdateReport}. */
  @POST
  @Authenticate(AccessType.UPDATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "UpdateSchema")
  @ApiOperation("Adds the source's unmirrored columns to a mirror's schema, and widens its types")
  public void update(
      @PathParam("tableName") String name,
      @QueryParam("column") List<String> typed,
      @Context HttpHeaders headers,
      @Suspended AsyncResponse response) {
    List<String> columns = typed.stream().map(String::strip).toList();
    new MirrorEndpointResponder(pinot, name, headers)
        .later(
            response,
            mirror ->
                UPDATES.join(
                    mirror, columns, new SchemaUpdateRequestHandler(mirror, columns)::run));
  }
}
