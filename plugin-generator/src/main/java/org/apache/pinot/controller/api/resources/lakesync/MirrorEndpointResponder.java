package org.apache.pinot.controller.api.resources.lakesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.pinot.TaskEntrySaveTimeAndSecretKeys;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.ws.rs.container.AsyncResponse;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.Response;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;

/**
 * Builds the HTTP response to a request about one mirror. A table that is unknown or is no mirror
 * gets 404, and a {@link Refusal} 409, each with a {@link MirrorStatus.Failure}.
 */
record MirrorEndpointResponder(PinotHelixResourceManager pinot, String name, HttpHeaders headers) {
  private static final class NoMirror extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoMirror(String message) {
      super(message);
    }
  }

  /** As bytes, because Pinot would encode a string in the JVM's default charset. */
  static Response json(Response.Status status, Object body) {
    return Response.status(status).entity(PinotJson.toJson(body).getBytes(UTF_8)).build();
  }

  Response now(Function<TableWithTaskEntry, Object> question) {
    try {
      return json(Response.Status.OK, question.apply(mirror()));
    } catch (NoMirror | Refusal e) {
      return failure(e);
    }
  }

  /**
   * For what waits on a source, which must not hold one of the controller's few request threads.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the caller.
  void later(AsyncResponse response, Function<TableWithTaskEntry, CompletableFuture<?>> question) {
    try {
      question
          .apply(mirror())
          .thenApply(body -> json(Response.Status.OK, body))
          .whenComplete(
              (answer, thrown) -> {
                if (thrown == null) {
                  response.resume(answer);
                } else if (thrown instanceof CompletionException
                    && thrown.getCause() instanceof Refusal refusal) {
                  response.resume(failure(refusal));
                } else {
                  response.resume(thrown);
                }
              });
    } catch (NoMirror | Refusal e) {
      response.resume(failure(e));
    }
  }

  private TableWithTaskEntry mirror() {
    String table = PinotAdapter.current().requestedTable(name, headers);
    List<String> halves =
        Stream.of(table + "_OFFLINE", table + "_REALTIME")
            .filter(pinot.getAllTables()::contains)
            .toList();
    for (String half : halves) {
      Optional<TableWithTaskEntry> mirror =
          TableWithTaskEntry.read(new ControllerTableHandle(pinot, half));
      if (mirror.isPresent()) {
        return mirror.get();
      }
      if (TaskEntrySaveTimeAndSecretKeys.read(pinot, half).isPresent()) {
        throw new Refusal(
            "This controller cannot read the table's config. If that names a variable, set the"
                + " variable on every node of the cluster.");
      }
    }
    List<String> types = Arrays.stream(TaskType.values()).map(TaskType::pinotName).toList();
    throw new NoMirror(
        halves.isEmpty()
            ? "Pinot has no table \"%s\". Check the name, or create it with lakesync init."
                .formatted(table)
            : "%s is no mirror. Add one of %s to its taskTypeConfigsMap, spelled exactly so."
                .formatted(table, types));
  }

  Response failure(RuntimeException e) {
    boolean refused = e instanceof Refusal;
    return json(
        refused ? Response.Status.CONFLICT : Response.Status.NOT_FOUND,
        new MirrorStatus.Failure(
            (refused ? name + ": " : "") + e.getMessage(), System.currentTimeMillis()));
  }
}
