package io.lakesync.generator.pinot;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.helix.Criteria;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.InstanceType;
import org.apache.helix.PropertyKey;
import org.apache.helix.messaging.AsyncCallback;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.Message;
import org.apache.pinot.common.messages.RoutingTableRebuildMessage;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;

/**
 * The live brokers that route queries to a table: its own, and those of the logical tables that it
 * is part of.
 */
public record TableBrokers(HelixManager helix, String table) {
  /**
   * How long brokers have to reply. It is generous, since another plugin's task generator can hold
   * up the thread that delivers the replies.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** Whether any of the table's own brokers has it online. */
  public boolean anyServes() {
    HelixDataAccessor data = helix.getHelixDataAccessor();
    ExternalView brokers =
        data.getProperty(
            data.keyBuilder().externalView(CommonConstants.Helix.BROKER_RESOURCE_INSTANCE));
    return Optional.ofNullable(brokers)
        .map(all -> all.getStateMap(table))
        .filter(states -> states.containsValue("ONLINE"))
        .isPresent();
  }

  /** Asks them to rebuild their routing. True if there are any, and each answers that it has. */
  boolean rebuildRouting() {
    List<Criteria> recipients = recipients();
    Semaphore successes = new Semaphore(0);
    int asked = 0;
    for (Criteria brokers : recipients) {
      asked +=
          helix
              .getMessagingService()
              .send(brokers, request(), new Replies(successes), (int) PATIENCE.toMillis());
    }
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (!successes.tryAcquire(asked, 1, TimeUnit.SECONDS)) {
        boolean oneDied = requests(recipients).size() < asked;
        if (oneDied || System.nanoTime() - deadline > 0) {
          return false;
        }
      }
      return asked > 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** The same requests, as operations of a ZooKeeper transaction. They ask for no reply. */
  List<Op> rebuildOperations() {
    PropertyKey.Builder keys = helix.getHelixDataAccessor().keyBuilder();
    return requests(recipients()).stream()
        .map(
            request ->
                Op.create(
                    keys.message(request.getTgtName(), request.getId()).getPath(),
                    ZkTransactions.bytes(request.getRecord()),
                    ZooDefs.Ids.OPEN_ACL_UNSAFE,
                    CreateMode.PERSISTENT))
        .toList();
  }

  private List<Message> requests(List<Criteria> recipients) {
    return recipients.stream()
        .flatMap(to -> helix.getMessagingService().generateMessage(to, request()).values().stream())
        .flatMap(List::stream)
        .toList();
  }

  private Message request() {
    return new RoutingTableRebuildMessage(table);
  }

  private List<Criteria> recipients() {
    Stream<String> logical =
        LogicalTable.over(helix.getHelixPropertyStore(), table).stream().map(LogicalTable::name);
    return Stream.concat(Stream.of(table), logical).map(TableBrokers::assignedTo).toList();
  }

  /**
   * Goes by the ideal state: a broker that is starting may have built its routing already, and not
   * be in the external view yet.
   */
  private static Criteria assignedTo(String table) {
    Criteria brokers = new Criteria();
    brokers.setRecipientInstanceType(InstanceType.PARTICIPANT);
    brokers.setDataSource(Criteria.DataSource.IDEALSTATES);
    brokers.setInstanceName("%");
    brokers.setResource(CommonConstants.Helix.BROKER_RESOURCE_INSTANCE);
    // Helix ignores case here, but lowers the name in the JVM's locale: a Turkish "I" matches none.
    brokers.setPartition(table.toLowerCase(Locale.ROOT));
    brokers.setSessionSpecific(true);
    return brokers;
  }

  private static final class Replies extends AsyncCallback {
    private final Semaphore successes;

    Replies(Semaphore successes) {
      this.successes = successes;
    }

    @Override
    public void onReplyMessage(Message reply) {
      if (Boolean.parseBoolean(reply.getResultMap().get("SUCCESS"))) {
        successes.release();
      }
    }

    @Override
    public void onTimeOut() {
      // The sender keeps its own time.
    }
  }
}
