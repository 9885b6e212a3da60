package io.lakesync.generator.pinot;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.helix.Criteria;
import org.apache.helix.HelixManager;
import org.apache.helix.InstanceType;
import org.apache.helix.messaging.AsyncCallback;
import org.apache.helix.model.Message;
import org.apache.pinot.common.messages.SegmentReloadMessage;

/**
 * Asks a table's servers to download and load its segments again, and collects their replies.
 *
 * <p>A server replies to a reload once it has rebuilt its look-ups. Pinot's refresh message would
 * not do: a server may be set to ignore it or to reply at once, and one that failed to rebuild its
 * look-ups would report success the second time.
 */
record ServerReloadRequests(HelixManager helix, String table) {
  /** How long one caller waits. The request goes on, and a later caller gets its outcome. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** A request that has not had all its replies after this time is sent again. */
  private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(10);

  /** By table. It only saves servers from loading the same file again for every caller. */
  private static final Map<String, Request> LAST = new ConcurrentHashMap<>();

  enum Outcome {
    /** Every server has reloaded. */
    RELOADED,
    /** One has failed to. */
    FAILED,
    /** Some have not replied. */
    UNKNOWN
  }

  private record Request(long change, Set<String> sessions, CompletableFuture<Outcome> outcome) {}

  static void forgetTablesExcept(Set<String> tables) {
    LAST.keySet().retainAll(tables);
  }

  /**
   * Has the servers reload, unless this controller has already asked the same ones to.
   *
   * @param change tells apart the changes of the segments' metadata that call for a reload
   * @param sessions the ZooKeeper sessions of the servers that have the table's one segment online
   */
  Outcome reload(long change, Set<String> sessions) {
    Request fresh = new Request(change, sessions, new CompletableFuture<>());
    Request request =
        Objects.requireNonNull(
            LAST.merge(table, fresh, (last, next) -> covers(last, next) ? last : next));
    if (request.equals(fresh)) {
      send(fresh);
    }
    try {
      return request.outcome().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException stillLoading) {
      return Outcome.UNKNOWN;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Outcome.UNKNOWN;
    }
  }

  private static boolean covers(Request last, Request next) {
    return last.change() == next.change()
        && last.sessions().equals(next.sessions())
        && last.outcome().getNow(Outcome.RELOADED) != Outcome.UNKNOWN;
  }

  private void send(Request request) {
    Criteria servers = new Criteria();
    servers.setRecipientInstanceType(InstanceType.PARTICIPANT);
    servers.setInstanceName("%");
    servers.setResource(table);
    servers.setPartition("%");
    servers.setPartitionState("online");
    servers.setSessionSpecific(true);
    Replies replies = new Replies(request);
    int asked = 0;
    try {
      asked =
          helix
              .getMessagingService()
              .send(servers, forcedReload(), replies, (int) REPLY_TIMEOUT.toMillis());
    } finally {
      if (asked != request.sessions().size()) {
        request.outcome().complete(Outcome.UNKNOWN);
      }
    }
  }

  /** The constructors of {@link SegmentReloadMessage} differ by release, but its fields do not. */
  private static Message forcedReload() {
    Message message =
        new Message(Message.MessageType.USER_DEFINE_MSG, UUID.randomUUID().toString());
    message.setMsgSubType(SegmentReloadMessage.RELOAD_SEGMENT_MSG_SUB_TYPE);
    message.setExecutionTimeout(-1);
    message.getRecord().setBooleanField("forceDownload", true);
    return message;
  }

  private static final class Replies extends AsyncCallback {
    private final Request request;
    private int successes;

    Replies(Request request) {
      this.request = request;
    }

    @Override
    public synchronized void onReplyMessage(Message reply) {
      if (!Boolean.parseBoolean(reply.getResultMap().get("SUCCESS"))) {
        request.outcome().complete(Outcome.FAILED);
      } else if (++successes == request.sessions().size()) {
        request.outcome().complete(Outcome.RELOADED);
      }
    }

    @Override
    public void onTimeOut() {
      request.outcome().complete(Outcome.UNKNOWN);
    }
  }
}
