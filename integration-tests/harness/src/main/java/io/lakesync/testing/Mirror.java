package io.lakesync.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One offline table of a cluster. Closing it drops the table. */
public record Mirror(Pinot pinot, String name) implements AutoCloseable {
  private static final long TRIGGER_EVERY_MILLIS = 500;

  /** A job usually ends a sync by itself, and a run triggered meanwhile could outlast the sync. */
  private static final long JOB_PATIENCE_MILLIS = 10_000;

  public JsonNode status() {
    return pinot.get("/lakesync/tables/" + name + "/status");
  }

  /** Asks for a run, and returns the name of the job that it started, if any. */
  public Optional<String> trigger() {
    JsonNode status = status();
    String type = status.get("taskType").asText();
    String table = status.get("table").asText();
    JsonNode jobs = pinot.post("/tasks/schedule?taskType=" + type + "&tableName=" + table, "");
    return Optional.ofNullable(jobs.path(type).textValue()).filter(job -> !job.isEmpty());
  }

  /**
   * Does what {@code lakesync sync} does, without the cost of a JVM. A run that it triggered during
   * a swap may outlast the call, and then act on the test's next commit, edit or deletion.
   */
  public Mirror sync() {
    Optional<String> failure = attemptSync();
    if (failure.isPresent()) {
      throw new AssertionError(name + " did not sync: " + failure.get());
    }
    return this;
  }

  /**
   * Syncs, and leaves no run in flight. The second sync meets no swap, and a trigger then waits for
   * its run. Like any run, it starts a compaction that is due.
   */
  public Mirror syncUntilIdle() {
    return sync().sync();
  }

  /** The error of a sync that has to fail. */
  public String syncError() {
    return attemptSync().orElseThrow(() -> new AssertionError(name + " synced, and should not."));
  }

  /** Changes the table's schema and config. */
  public Mirror edit(Consumer<TableDefinition> change) {
    ObjectNode schema = (ObjectNode) pinot.get("/schemas/" + name);
    TableDefinition edited =
        new TableDefinition(
            schema.deepCopy(), (ObjectNode) pinot.get("/tables/" + name).get("OFFLINE"));
    change.accept(edited);
    if (!edited.schema().equals(schema)) {
      pinot.put("/schemas/" + name, edited.schema());
    }
    pinot.put("/tables/" + name, edited.config());
    return this;
  }

  /**
   * The segments of the ideal state that the lineage does not hide, the head among them. Pinot's
   * own list would not do: it reads the two at different moments, and on 0.11 has a deleted segment
   * for seconds longer.
   */
  public Set<String> liveSegments() {
    JsonNode lineage = lineageEntries();
    Set<String> live = new TreeSet<>();
    JsonNode ideal = pinot.get("/tables/" + name + "/idealstate");
    ideal.get("OFFLINE").fieldNames().forEachRemaining(live::add);
    for (JsonNode entry : lineage) {
      boolean completed = entry.get("state").asText().equals("COMPLETED");
      live.removeAll(texts(entry.get(completed ? "segmentsFrom" : "segmentsTo").valueStream()));
    }
    // A swap or a clean-up may have changed the lineage in between.
    return lineage.equals(lineageEntries()) ? live : liveSegments();
  }

  /** The segments that queries get rows from. */
  public Set<String> dataSegments() {
    return texts(
        select("$segmentName, COUNT(*)", "GROUP BY $segmentName").stream().map(row -> row.get(0)));
  }

  /** The masked segments that queries get rows from. */
  public List<MaskedName> maskedSegments() {
    return MaskedName.among(dataSegments());
  }

  /** The segment that queries get the first row with this condition from. */
  public String segmentWhere(String condition) {
    return select("$segmentName", "WHERE " + condition).get(0).get(0).asText();
  }

  /** The rows of {@code SELECT what FROM name rest}, with no limit. */
  public List<JsonNode> select(String what, String rest) {
    return pinot.query("SELECT %s FROM %s %s LIMIT 10000000".formatted(what, name, rest));
  }

  public long count(String condition) {
    List<JsonNode> rows = select("COUNT(*)", "WHERE " + condition);
    return rows.isEmpty() ? 0 : Long.parseLong(rows.get(0).get(0).asText());
  }

  /** Pinot's rows in these columns of Spark's. Only {@code IS NULL} can tell which are null. */
  public Rows rows(List<SparkColumn> columns) {
    String key = "$segmentName, $docId";
    String shown = columns.stream().map(Mirror::shown).collect(Collectors.joining(", "));
    List<JsonNode> answer = select(key + ", " + shown, "");
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    answer.forEach(row -> rows.add(new TreeMap<>()));
    for (int c = 0; c < columns.size(); c++) {
      SparkColumn column = columns.get(c);
      Set<JsonNode> nulls = Set.copyOf(select(key, "WHERE " + quoted(column) + " IS NULL"));
      for (int r = 0; r < answer.size(); r++) {
        JsonNode row = answer.get(r);
        boolean isNull = nulls.contains(Json.of(List.of(row.get(0), row.get(1))));
        rows.get(r).put(column.name(), isNull ? null : column.valueInPinot(row.get(c + 2)));
      }
    }
    // A compaction may have swapped segments between these queries.
    boolean sameSegments = dataSegments().equals(texts(answer.stream().map(row -> row.get(0))));
    return sameSegments ? new Rows(columns, rows) : rows(columns);
  }

  /** Fails unless Pinot holds exactly these rows of Spark's, with times at milliseconds. */
  public void assertHolds(Rows expected) {
    rows(expected.columns()).assertEqualTo(expected.atMilliseconds());
  }

  /** Starts a verification or joins the one that runs, and returns its report so far. */
  public JsonNode startVerification() {
    return pinot.post("/lakesync/tables/" + name + "/verifications", "");
  }

  /** The final report of a verification that has begun. */
  public JsonNode awaitVerification(JsonNode begun) {
    String path = "/lakesync/tables/" + name + "/verifications/" + begun.get("id").asText();
    Eventually.holds(
        "the verification ends", () -> !pinot.get(path).get("state").asText().equals("RUNNING"));
    return pinot.get(path);
  }

  /** Fails unless a verification ends in a match. */
  public void assertVerifies() {
    JsonNode report = awaitVerification(startVerification());
    if (!report.get("state").asText().equals("MATCH")) {
      throw new AssertionError(name + " does not verify: " + report);
    }
  }

  /** Pinot's count of rows, and its sums of these columns. */
  public Checksum checksum(List<String> summed) {
    String sums = summed.stream().map(c -> ", SUM(\"" + c + "\")").collect(Collectors.joining());
    List<JsonNode> rows = select("COUNT(*)" + sums, "");
    // With no segment to ask, Pinot answers with no row at all.
    return rows.isEmpty()
        ? Checksum.of(new Rows(List.of(), List.of()), summed)
        : new Checksum(
            rows.get(0)
                .valueStream()
                .map(sum -> sum.isNull() ? BigDecimal.ZERO : new BigDecimal(sum.asText()))
                .toList());
  }

  /** Starts a thread that asks for the checksum again and again. */
  public QueryWatcher watch(String... summed) {
    return new QueryWatcher(this, List.of(summed));
  }

  @Override
  public void close() {
    // A task ends only after its swap has committed, and Pinot 1.x would refuse until then.
    pinot.delete("/tables/" + name + "?ignoreActiveTasks=true");
    pinot.delete("/schemas/" + name);
  }

  private JsonNode lineageEntries() {
    return pinot.get("/segments/" + name + "/lineage?type=OFFLINE").path("lineageEntries");
  }

  private Optional<String> attemptSync() {
    long start = status().get("now").asLong();
    AtomicLong nextTrigger = new AtomicLong();
    AtomicLong leaveToJobUntil = new AtomicLong();
    List<String> failure = new ArrayList<>();
    Eventually.holds(
        name + " syncs or fails",
        () -> {
          JsonNode status = status();
          if (status.get("currentAsOf").asLong() >= start) {
            return true;
          }
          if (status.at("/failure/asOf").asLong() >= start) {
            failure.add(status.at("/failure/message").asText());
            return true;
          }
          long now = status.get("now").asLong();
          // Until brokers have confirmed a commit, the status shows neither a swap nor a time.
          boolean swapping = status.hasNonNull("swap") || status.get("currentAsOf").asLong() == 0;
          if (now >= nextTrigger.get() && (!swapping || now >= leaveToJobUntil.get())) {
            nextTrigger.set(now + TRIGGER_EVERY_MILLIS);
            trigger().ifPresent(job -> leaveToJobUntil.set(now + JOB_PATIENCE_MILLIS));
          }
          return false;
        });
    return failure.stream().findAny();
  }

  private static String shown(SparkColumn column) {
    return column.time() ? "CAST(" + quoted(column) + " AS LONG)" : quoted(column);
  }

  private static String quoted(SparkColumn column) {
    return "\"" + column.name() + "\"";
  }

  private static Set<String> texts(Stream<JsonNode> names) {
    return names.map(JsonNode::asText).collect(Collectors.toCollection(TreeSet::new));
  }
}
