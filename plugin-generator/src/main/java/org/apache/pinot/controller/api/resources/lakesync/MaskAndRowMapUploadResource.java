package org.apache.pinot.controller.api.resources.lakesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.wire.MaskDeletesUpload;
import io.lakesync.generator.mask.MaskedSegmentAndRowMapPublisher;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.io.IOException;
import java.util.List;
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
 * The endpoints through which minions make masks. Each answers 410 once the swap is no longer open.
 * Pinot's access control finds the table by the parameter name {@code tableName}.
 */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
public final class MaskAndRowMapUploadResource {
  private final PinotHelixResourceManager pinot;

  @Inject
  public MaskAndRowMapUploadResource(PinotHelixResourceManager pinot) {
    this.pinot = pinot;
  }

  @POST
  @Path("/swaps/{swap}/rowMaps/{segment}")
  @Consumes(MediaType.APPLICATION_OCTET_STREAM)
  @Authenticate(AccessType.CREATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Stores a new segment's row map. Minions call this before they upload the segment")
  public Response storeRowMap(
      @PathParam("tableName") String name,
      @PathParam("swap") String swap,
      @PathParam("segment") String segment,
      @Context HttpHeaders headers,
      byte[] rowMap)
      throws IOException {
    return answer(publisher(name, swap, headers).storeRowMap(segment, rowMap));
  }

  /** Takes a JSON list of {@link MaskDeletesUpload}s. */
  @POST
  @Path("/swaps/{swap}/masks")
  @Consumes(MediaType.APPLICATION_OCTET_STREAM)
  @Authenticate(AccessType.CREATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Makes masked segments. Minions call this with the deletes that they have read")
  public Response makeMasks(
      @PathParam("tableName") String name,
      @PathParam("swap") String swap,
      @Context HttpHeaders headers,
      byte[] json) {
    MaskDeletesUpload[] requests =
        PinotJson.fromJson(new String(json, UTF_8), MaskDeletesUpload[].class);
    return answer(publisher(name, swap, headers).publish(List.of(requests)));
  }

  private MaskedSegmentAndRowMapPublisher publisher(String name, String swap, HttpHeaders headers) {
    String table = PinotAdapter.current().requestedTable(name, headers) + "_OFFLINE";
    return new MaskedSegmentAndRowMapPublisher(pinot, table, swap);
  }

  private static Response answer(boolean swapIsOpen) {
    return Response.status(swapIsOpen ? Response.Status.OK : Response.Status.GONE).build();
  }
}
