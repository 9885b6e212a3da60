package io.lakesync.it.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Json;
import io.lakesync.testing.PinotHome;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Asks for the checksum at a steady rate, with each broker and each query engine in turn. It does
 * not wait for one answer before it asks for the next, or a stalled server would spoil one query in
 * place of all that it held up.
 */
final class QueryClient implements AutoCloseable {
  private static final long PERIOD_MILLIS = 100;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  enum Engine {
    SINGLE_STAGE,
    MULTI_STAGE
  }

  /**
   * What one query got.
   *
   * @param checksum empty unless Pinot reported the answer as complete
   * @param segments those that a complete answer came from
   * @param complaint why the answer is not complete, if it is not
   */
  record Answer(
      Instant at,
      Engine engine,
      Optional<Checksum> checksum,
      List<String> segments,
      String complaint) {
    static Answer incomplete(Instant at, Engine engine, String complaint) {
      return new Answer(at, engine, Optional.empty(), List.of(), complaint);
    }
  }

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Queue<CompletableFuture<Answer>> answers = new ConcurrentLinkedQueue<>();
  private final List<Engine> engines =
      PinotHome.given().isPresent() ? List.of(Engine.values()) : List.of(Engine.SINGLE_STAGE);
  private final AtomicInteger turn = new AtomicInteger();
  private final List<String> brokerUrls;
  private final String sql;

  QueryClient(List<String> brokerUrls, String table) {
    this.brokerUrls = brokerUrls;
    this.sql =
        "SELECT $segmentName, COUNT(*), SUM(id), SUM(amount) FROM %s GROUP BY $segmentName LIMIT 1000"
            .formatted(table);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed query is an answer too.
  void start() {
    timer.scheduleWithFixedDelay(
        () -> answers.add(send()), 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Asks once, outside the record. */
  Optional<Checksum> ask() {
    return send().join().checksum();
  }

  /** Stops, and waits for the answers still on their way. */
  List<Answer> answers() {
    close();
    return answers.stream().map(CompletableFuture::join).toList();
  }

  @Override
  public void close() {
    timer.shutdown();
  }

  /** Like a load balancer, it goes to the next broker if one is not there. */
  private CompletableFuture<Answer> send() {
    Instant at = Instant.now();
    int number = turn.getAndIncrement();
    Engine engine = engines.get(number % engines.size());
    int broker = number / engines.size();
    return send(engine, broker)
        .exceptionallyCompose(unreachable -> send(engine, broker + 1))
        .thenApply(response -> read(at, engine, Json.parse(response.body())))
        .exceptionally(failure -> Answer.incomplete(at, engine, failure.toString()));
  }

  private CompletableFuture<HttpResponse<String>> send(Engine engine, int broker) {
    ObjectNode query = Json.object().put("sql", sql);
    if (engine == Engine.MULTI_STAGE) {
      query.put("queryOptions", "useMultistageEngine=true");
    }
    return http.sendAsync(
        HttpRequest.newBuilder(
                URI.create(brokerUrls.get(broker % brokerUrls.size()) + "/query/sql"))
            .timeout(PATIENCE)
            .POST(BodyPublishers.ofString(query.toString()))
            .build(),
        BodyHandlers.ofString());
  }

  private static Answer read(Instant at, Engine engine, JsonNode answer) {
    if (!answer.get("exceptions").isEmpty()
        || !answer.get("numServersQueried").equals(answer.get("numServersResponded"))) {
      Set<String> codes = new TreeSet<>(answer.findValuesAsText("errorCode"));
      return Answer.incomplete(at, engine, "code " + codes);
    }
    List<JsonNode> rows = answer.at("/resultTable/rows").valueStream().toList();
    List<BigDecimal> sums =
        IntStream.rangeClosed(1, 3)
            .mapToObj(
                c -> BigDecimal.valueOf(rows.stream().mapToLong(r -> r.get(c).asLong()).sum()))
            .toList();
    List<String> segments = rows.stream().map(row -> row.get(0).asText()).sorted().toList();
    return new Answer(at, engine, Optional.of(new Checksum(sums)), segments, "");
  }
}
