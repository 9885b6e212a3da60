package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.generator.controller.SwapFinishingAndFileCleanup;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import javax.annotation.Priority;
import javax.inject.Inject;
import javax.ws.rs.Priorities;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.glassfish.jersey.server.CloseableService;

/**
 * Refuses the upload of one of our segments unless its swap is still open, so that a late task
 * cannot add rows. It reads the body first, so a minion that stalls in mid-upload is judged when it
 * has finished. It runs after Pinot's authentication.
 */
@Provider
@Priority(Priorities.USER + 1000)
public final class UploadFence implements ContainerRequestFilter {
  private final PinotHelixResourceManager pinot;
  private final HttpHeaders headers;
  private final CloseableService closeAfterRequest;

  @Inject
  public UploadFence(
      PinotHelixResourceManager pinot, HttpHeaders headers, CloseableService closeAfterRequest) {
    this.pinot = pinot;
    this.headers = headers;
    this.closeAfterRequest = closeAfterRequest;
  }

  @Override
  public void filter(ContainerRequestContext request) throws IOException {
    String segment = request.getHeaderString(BuildTaskConfig.UPLOAD_HEADER);
    String name = request.getUriInfo().getQueryParameters().getFirst("tableName");
    if (segment == null || name == null || !request.getUriInfo().getPath().equals("v2/segments")) {
      return;
    }
    // Opened this way, the file has no name on Unix, so a crash leaves no rows behind.
    FileChannel body =
        FileChannel.open(
            Files.createTempFile("lakesync-upload-", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    closeAfterRequest.add(body);
    request.getEntityStream().transferTo(Channels.newOutputStream(body));
    request.setEntityStream(new BufferedInputStream(Channels.newInputStream(body.position(0))));
    String requested = PinotAdapter.current().requestedTable(name, headers);
    // Pinot checks the rights in the header's database, but stores the upload by the name alone.
    if (!requested.equals(TableNameBuilder.extractRawTableName(name))) {
      refuse(request, Response.Status.BAD_REQUEST, "Give tableName as " + requested + ".");
      return;
    }
    ControllerTableHandle table = new ControllerTableHandle(pinot, requested + "_OFFLINE");
    if (table.isDimensionTable()) {
      refuse(
          request,
          Response.Status.BAD_REQUEST,
          "Look-ups would see this segment at once, since the table is now a dimension table");
      return;
    }
    boolean metadataOnly = "METADATA".equals(request.getHeaderString("UPLOAD_TYPE"));
    if (metadataOnly) {
      // Set here, because a controller with a Turkish locale cannot find it among a client's
      // headers.
      request
          .getHeaders()
          .putSingle("DOWNLOAD_URI", table.store().deepStore().file(segment).toString());
    }
    if (!table.awaits(segment)) {
      if (metadataOnly) {
        new SwapFinishingAndFileCleanup(table).eraseStrays(List.of(segment));
      }
      refuse(request, Response.Status.GONE, "No open swap wants this segment.");
    }
  }

  private static void refuse(ContainerRequestContext request, Response.Status status, String why) {
    request.abortWith(Response.status(status).type(MediaType.TEXT_PLAIN).entity(why).build());
  }
}
