package org.apache.pinot.controller.api.resources.lakesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.common.Json;
import io.lakesync.common.Refusal;
import io.lakesync.common.settings.TaskType;
import io.lakesync.common.status.MirrorStatus;
import io.lakesync.common.swap.Verdict;
import io.lakesync.common.task.TaskEntries;
import io.lakesync.generator.controller.Commits;
import io.lakesync.generator.pinot.ControllerVersions;
import io.lakesync.generator.status.Standing;
import io.lakesync.generator.table.MirroredTable;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
import org.apache.pinot.spi.config.table.TableConfig;

/** A mirror's endpoints. Pinot's access control finds the table by the name {@code tableName}. */
@Api(tags = "LakeSync")
@Path("/lakesync/tables/{tableName}")
public final class MirrorResource {
  private final PinotHelixResourceManager pinot;

  @Inject
  public MirrorResource(PinotHelixResourceManager pinot) {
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
    try {
      return statusOf(ControllerVersions.requestedTable(name, headers));
    } catch (Refusal refusal) {
      return failure(Response.Status.CONFLICT, name + ": " + refusal.getMessage());
    }
  }

  private Response statusOf(String name) {
    List<TableConfig> halves =
        Stream.of(name + "_OFFLINE", name + "_REALTIME")
            .filter(pinot.getAllTables()::contains)
            .map(pinot::getTableConfig)
            .filter(Objects::nonNull)
            .toList();
    for (TableConfig half : halves) {
      Optional<TaskType> type = TaskEntries.typeOf(half);
      if (type.isPresent()) {
        MirroredTable table = new MirroredTable(pinot, half.getTableName());
        return answer(Response.Status.OK, Standing.read(table, type.get(), half).status());
      }
    }
    List<String> types = Arrays.stream(TaskType.values()).map(TaskType::pinotName).toList();
    return failure(
        Response.Status.NOT_FOUND,
        halves.isEmpty()
            ? "Pinot has no table \"%s\". Check the name, or create it with lakesync init."
                .formatted(name)
            : "%s is no mirror. Add one of %s to its taskTypeConfigsMap, spelled exactly so."
                .formatted(name, types));
  }

  /** Answers with the name of a {@link Verdict}. */
  @POST
  @Path("/swaps/{swap}/commit")
  @Produces(MediaType.TEXT_PLAIN)
  @Authenticate(AccessType.CREATE)
  @Authorize(targetType = TargetType.TABLE, paramName = "tableName", action = "ReplaceSegment")
  @ApiOperation("Commits a swap if it is ready. Minions call this when their share is uploaded")
  public String commit(
      @PathParam("tableName") String name,
      @PathParam("swap") String swap,
      @Context HttpHeaders headers) {
    String table = ControllerVersions.requestedTable(name, headers) + "_OFFLINE";
    return pinot.getAllTables().contains(table)
        ? new Commits(new MirroredTable(pinot, table)).commit(swap).name()
        : Verdict.ENDED.name();
  }

  private static Response failure(Response.Status status, String message) {
    return answer(status, new MirrorStatus.Failure(message, System.currentTimeMillis()));
  }

  /** As bytes, because Pinot would encode a string in the JVM's default charset. */
  private static Response answer(Response.Status status, Object body) {
    return Response.status(status).entity(Json.toJson(body).getBytes(UTF_8)).build();
  }
}
