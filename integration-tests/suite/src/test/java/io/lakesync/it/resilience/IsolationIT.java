package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** One table's trouble holds up no other table. {@code benchmarks/run isolation} times that. */
@ResourceLock(Locks.SHARED_CLUSTER)
@ResourceLock(Locks.SECURED_CLUSTERS)
class IsolationIT {
  private static final String TYPE = "DeltaTableIngestionTask";

  private final KernelTable source = new KernelTable();
  private final S3Front s3 = S3Server.shared().front();
  private final String bucket = S3Server.shared().newBucket();
  private final List<Mirror> mirrors = new ArrayList<>();

  @BeforeEach
  void writeSource() {
    source.append(1, 100);
    source.copyTo(bucket + "/table");
  }

  @AfterEach
  void dropMirrors() {
    s3.close();
    for (Mirror mirror : mirrors) {
      forceDelete(mirror);
      mirror.pinot().delete("/schemas/" + mirror.name());
    }
  }

  @Test
  void aHealthyMirrorSyncsWhileSourcesAreSilentAndEveryMinionHangs() {
    Pinot pinot = Sandbox.shared().pinot();
    Mirror healthy = create(pinot, source.definition());
    List<Mirror> hung = List.of(create(pinot, onS3()), create(pinot, onS3()));
    try (S3Front.Injection data = hang(request -> request.key().endsWith(".parquet"));
        S3Front.Injection log =
            hang(r -> r.accessKey().equals(S3Server.OTHER_READER.accessKey()))) {
      hung.forEach(Mirror::trigger);
      Eventually.holds("both tasks hang", () -> data.hits() >= hung.size());
      List<Mirror> silent =
          Stream.generate(() -> onS3().s3(s3, S3Server.OTHER_READER))
              .limit(8)
              .map(table -> create(pinot, table.set("schedule", "* * * * * ?")))
              .toList();
      Eventually.holds("all their runs hang", () -> log.hits() >= silent.size());

      assertThat(healthy.trigger()).isPresent();
      Eventually.holds("it catches up", () -> mirrorsSource(healthy));

      assertThat(problems(silent.get(0))).containsOnlyKeys("SOURCE_SILENT");
      for (Mirror mirror : hung) {
        Eventually.holds("the read is named", () -> problems(mirror).containsKey("READ_SILENT"));
        assertThat(problems(mirror).get("READ_SILENT")).startsWith("Minion_127.0.0.1_");
      }
      // So the healthy mirror did not merely outwait the storage's time-outs.
      assertThat(Stream.concat(hung.stream(), silent.stream()))
          .noneMatch(mirror -> mirror.status().hasNonNull("failure"));
    }
    Eventually.holds("all catch up", () -> mirrors.stream().allMatch(this::mirrorsSource));
    Eventually.holds("nothing is named", () -> problems(hung.get(0)).isEmpty());
  }

  @Test
  void aRequestThatWaitsForItsSourceLetsAnotherPassAndBothNameTheirJobs() {
    Pinot pinot = Sandbox.shared().pinot();
    Mirror slow = create(pinot, onS3());
    Mirror healthy = create(pinot, source.definition());
    CompletableFuture<Optional<String>> waiting;
    try (S3Front.Injection log = hang(request -> true)) {
      waiting = CompletableFuture.supplyAsync(slow::trigger);
      Eventually.holds("its run hangs", () -> log.hits() > 0);

      Map<String, Object> task =
          Map.of("taskType", TYPE, "tableName", healthy.name(), "taskConfigs", Map.of());
      JsonNode jobs = pinot.post("/tasks/execute", Json.of(task));
      assertThat(jobs.path(healthy.name() + "_OFFLINE").asText()).startsWith("Task_" + TYPE);
    }
    assertThat(waiting.join()).isPresent();
    Eventually.holds("both catch up", () -> mirrors.stream().allMatch(this::mirrorsSource));
  }

  @Test
  void aTableThatIsForceDeletedDuringASwapCanBeCreatedAgainAtOnce() {
    Pinot pinot = SecuredCluster.CURRENT.pinot();
    TableDefinition definition = onS3();
    Mirror mirror = create(pinot, definition);
    String jobs = "/tasks/%s/%s_OFFLINE/state".formatted(TYPE, mirror.name());
    try (S3Front.Injection data = hang(request -> request.key().endsWith(".parquet"))) {
      String job = mirror.trigger().orElseThrow();
      Eventually.holds("its task hangs", () -> data.hits() > 0);
      mirror.edit(table -> table.set("tableMaxNumTasks", "2"));
      assertThat(pinot.get(jobs).has(job)).as("saving the config keeps the job").isTrue();

      forceDelete(mirror);
      Eventually.holds("Helix has let go of the name", () -> creates(pinot, definition));
      assertThat(pinot.get(jobs)).isEmpty();
    }
    assertThat(mirrorsSource(mirror.sync())).isTrue();
  }

  /** Pinot refuses any table's name until the servers have dropped its segments. */
  private static boolean creates(Pinot pinot, TableDefinition definition) {
    try {
      pinot.post("/tables", definition.config());
      return true;
    } catch (Pinot.Rejected e) {
      assertThat(e).hasMessageContaining("External view");
      return false;
    }
  }

  private static void forceDelete(Mirror mirror) {
    mirror.pinot().delete("/tables/" + mirror.name() + "?ignoreActiveTasks=true");
  }

  private static Map<String, String> problems(Mirror mirror) {
    return mirror
        .pinot()
        .get("/lakesync/tables/" + mirror.name() + "/health?waitSeconds=1")
        .get("problems")
        .valueStream()
        .collect(Collectors.toMap(p -> p.get("cause").asText(), p -> p.get("message").asText()));
  }

  private Mirror create(Pinot pinot, TableDefinition definition) {
    Mirror mirror = pinot.create(definition);
    mirrors.add(mirror);
    return mirror;
  }

  private TableDefinition onS3() {
    return source.definition(bucket + "/table").s3(s3, S3Server.READER);
  }

  private S3Front.Injection hang(Predicate<S3Request> victims) {
    return s3.inject(S3Front.Fault.HANG, Integer.MAX_VALUE, victims);
  }

  private boolean mirrorsSource(Mirror mirror) {
    return mirror.status().get("currentAsOf").asLong() > 0
        && mirror.checksum(KernelTable.SUMMED).equals(source.checksum());
  }
}
