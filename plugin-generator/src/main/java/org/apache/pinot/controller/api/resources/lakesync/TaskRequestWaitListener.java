package org.apache.pinot.controller.api.resources.lakesync;

import io.lakesync.core.swap.run.RestRequestRunWaiter;
import javax.inject.Inject;
import javax.ws.rs.ext.Provider;
import org.apache.pinot.controller.helix.core.minion.PinotTaskManager;
import org.glassfish.jersey.server.monitoring.ApplicationEvent;
import org.glassfish.jersey.server.monitoring.ApplicationEventListener;
import org.glassfish.jersey.server.monitoring.RequestEvent;
import org.glassfish.jersey.server.monitoring.RequestEventListener;
import org.jspecify.annotations.Nullable;

/**
 * Tells the generators when a caller waits for their tasks, which Pinot does not. A filter could
 * not, since Pinot 1.x runs the method on another thread than the filters.
 */
@Provider
public final class TaskRequestWaitListener implements ApplicationEventListener {
  @Inject
  public TaskRequestWaitListener(PinotTaskManager tasks) {
    RestRequestRunWaiter.CONTROLLER.setTaskLock(tasks);
  }

  @Override
  public void onEvent(ApplicationEvent event) {}

  @Override
  public @Nullable RequestEventListener onRequest(RequestEvent start) {
    Thread requestThread = Thread.currentThread();
    return start.getContainerRequest().getPath(true).startsWith("tasks/schedule")
        ? event -> aroundMethod(event, requestThread)
        : null;
  }

  private static void aroundMethod(RequestEvent event, Thread requestThread) {
    if (event.getType() == RequestEvent.Type.RESOURCE_METHOD_START) {
      boolean oneTable = event.getUriInfo().getQueryParameters().containsKey("tableName");
      RestRequestRunWaiter.CONTROLLER.begin(
          oneTable ? RestRequestRunWaiter.ONE_TABLE_WAIT : RestRequestRunWaiter.ALL_TABLES_WAIT,
          Thread.currentThread().equals(requestThread));
    } else if (event.getType() == RequestEvent.Type.RESOURCE_METHOD_FINISHED) {
      RestRequestRunWaiter.CONTROLLER.end();
    }
  }
}
