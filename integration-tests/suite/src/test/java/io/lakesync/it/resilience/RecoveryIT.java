package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Whatever interrupts a swap or damages a mirror, later runs mend it, and build no more than that.
 */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class RecoveryIT {
  private static final int ALWAYS = Integer.MAX_VALUE;

  private final RestartableCluster cluster = RestartableCluster.shared();
  private final Pinot pinot = cluster.pinot();
  private final KernelTable source = new KernelTable();
  private final S3Front s3 = S3Server.shared().front();
  private final String uri = S3Server.shared().newBucket() + "/table";

  @AfterEach
  void closeFront() {
    s3.close();
  }

  @Test
  void aFirstLoadKilledAtNinetyPercentBuildsOnlyWhatIsMissingEvenADayLater() {
    DataFile last = filesBuiltInTurn(10);
    try (Mirror mirror = pinot.create(onS3())) {
      MirrorInternals internals = new MirrorInternals(mirror);
      try (S3Front.Injection hang = s3.inject(S3Front.Fault.HANG, ALWAYS, reads(last))) {
        runInto(hang, mirror);
        Eventually.holds("all else is uploaded", () -> internals.segments().size() == 10);
        cluster.minions().kill();
      }
      int before = s3.requests().size();
      Set<String> uploaded = uploadedData(mirror);
      try {
        runRetentionADayLater(mirror);
        assertThat(uploadedData(mirror)).hasSize(9).isEqualTo(uploaded);
        assertThat(mirror.dataSegments()).isEmpty();
      } finally {
        cluster.minions().start();
      }

      mirror.sync();
      assertMirrorsSource(mirror);
      assertThat(mirror.dataSegments()).hasSize(10).containsAll(uploaded);
      assertThat(dataFiles(s3.requests().stream().skip(before).toList()))
          .containsExactly(last.name());
    }
  }

  @Test
  void aSwapWhoseTaskFailedGoesOnFromItsUploadsEvenADayLater() {
    DataFile last = filesBuiltInTurn(4);
    try (Mirror mirror = pinot.create(onS3())) {
      Set<String> uploaded = failAt(last, mirror);
      S3Server.shared().put(uri + "/" + last.name(), bytesOf(last));
      runRetentionADayLater(mirror);

      assertThat(dataFiles(s3.during(mirror::sync))).containsExactly(last.name());
      assertMirrorsSource(mirror);
      assertThat(mirror.dataSegments()).hasSize(4).containsAll(uploaded);
    }
  }

  @Test
  void aSwapWhoseFilesWereVacuumedIsPlannedAgain() {
    DataFile last = filesBuiltInTurn(3);
    try (Mirror mirror = pinot.create(onS3())) {
      Set<String> uploaded = failAt(last, mirror);
      source.commit(List.of(source.write(100)), List.of(last));
      source.copyTo(uri);

      assertMirrorsSource(mirror.sync());
      assertThat(mirror.dataSegments()).hasSize(3).containsAll(uploaded);
    }
  }

  @Test
  void aSwapWhoseRecipeChangedIsPlannedAgain() {
    DataFile last = filesBuiltInTurn(3);
    try (Mirror mirror = pinot.create(onS3())) {
      Set<String> uploaded = failAt(last, mirror);
      S3Server.shared().put(uri + "/" + last.name(), bytesOf(last));

      assertMirrorsSource(mirror.edit(table -> table.column("note", "STRING")).sync());
      assertThat(mirror.dataSegments()).doesNotContainAnyElementsOf(uploaded);
      assertThat(mirror.select("note", "WHERE id = 7")).containsExactly(Json.of(List.of("note 7")));
    }
  }

  @Test
  void aJobThatLostItsConfigDoesNotBlockTheQueue() {
    source.append(1, 100);
    try (Mirror mirror = pinot.create(source.definition())) {
      MirrorInternals internals = new MirrorInternals(mirror.sync());
      // Helix may purge the first one itself, and then looks again only after half an hour.
      for (int round = 0; round < 2; round++) {
        internals.awaitJobs();
        internals.enqueueJobWithoutConfig();
        source.append(1, 100);

        assertMirrorsSource(mirror.sync());
      }
    }
  }

  @Test
  void aLateUploadIsFencedAndAnotherToolsUploadPasses() {
    DataFile last = filesBuiltInTurn(2);
    try (Mirror mirror = pinot.create(onS3())) {
      MirrorInternals internals = new MirrorInternals(mirror);
      String first;
      byte[] segment;
      try (S3Front.Injection hang = s3.inject(S3Front.Fault.HANG, ALWAYS, reads(last))) {
        runInto(hang, mirror);
        Eventually.holds("all else is uploaded", () -> internals.segments().size() == 2);
        first = uploadedData(mirror).iterator().next();
        segment = pinot.download("/segments/" + mirror.name() + "/" + first);
        // Without its task entry the table is no mirror, so its open swap is aborted.
        JsonNode task = pinot.get("/tables/" + mirror.name()).at("/OFFLINE/task");
        mirror.edit(table -> table.config().remove("task"));
        Eventually.holds("no entry hides the swap's names", () -> internals.lineage().isEmpty());
        mirror.edit(table -> table.config().set("task", task));
      }
      internals.awaitJobs();

      assertThat(internals.segments()).isEmpty();
      assertThat(cluster.core().log())
          .anyMatch(
              line -> line.contains("tableName=" + mirror.name()) && line.contains("code 410"));

      pinot.upload(mirror.name(), segment);
      assertThat(internals.segments()).containsExactly(first);
      assertMirrorsSource(mirror.sync());
    }
  }

  @Test
  void aDeletedSegmentAndADeletedHeadAreRebuilt() {
    source.append(3, 100);
    try (Mirror mirror = pinot.create(onS3()).sync()) {
      List<String> data = List.copyOf(mirror.dataSegments());
      pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + data.get(0));
      assertThat(dataFiles(s3.during(mirror::sync))).hasSize(1);
      assertMirrorsSource(mirror);
      assertThat(mirror.dataSegments()).hasSize(3).containsAll(data.subList(1, 3));

      String head = head(mirror);
      pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + head);
      assertThat(dataFiles(s3.during(mirror::sync))).isEmpty();
      assertMirrorsSource(mirror);
      assertThat(head(mirror)).isNotEqualTo(head);
    }
  }

  @Test
  void aTableDroppedInMidSwapAndMadeAgainStartsAfresh() {
    source.append(2, 100);
    TableDefinition definition = onS3();
    Mirror dropped = pinot.create(definition).syncUntilIdle();
    DataFile added = source.append(1, 100).get(0);
    source.copyTo(uri);
    Mirror again;
    try (S3Front.Injection hang = s3.inject(S3Front.Fault.HANG, 1, reads(added))) {
      runInto(hang, dropped);
      dropped.close();
      new MirrorInternals(dropped).awaitGone();
      again = pinot.create(definition);
    }
    try (Mirror mirror = again) {
      new MirrorInternals(mirror).awaitJobs();
      assertThat(new MirrorInternals(mirror).segments()).isEmpty();
      assertMirrorsSource(mirror.sync());
    }
  }

  @Test
  void throttlingServerErrorsAndCutAnswersAreRetriedWithinARun() {
    source.append(1, 100);
    try (Mirror mirror = pinot.create(onS3())) {
      List<S3Front.Injection> injections = new ArrayList<>();
      for (String key : List.of("0001.json", ".parquet")) {
        Predicate<S3Request> gets = r -> r.method().equals("GET") && r.key().endsWith(key);
        injections.add(s3.inject(S3Front.Fault.SLOW_DOWN, 2, gets));
        injections.add(s3.inject(S3Front.Fault.SERVER_ERROR, 2, gets));
        injections.add(s3.inject(S3Front.Fault.CUT, 1, gets));
      }

      assertMirrorsSource(mirror.sync());
      assertThat(injections).map(S3Front.Injection::hits).containsExactly(2, 2, 1, 2, 2, 1);
    }
  }

  @Test
  void aVerificationOutlivesItsMinions() {
    source.append(4, 100);
    TableDefinition definition =
        onS3().set("lakesync.segment.targetSize", "3KB").set("tableMaxNumTasks", "2");
    try (Mirror mirror = pinot.create(definition).sync()) {
      JsonNode begun;
      try (S3Front.Injection held =
          s3.inject(S3Front.Fault.HANG, 2, request -> request.key().endsWith(".parquet"))) {
        begun = mirror.startVerification();
        Eventually.holds("both minions read", () -> held.hits() == 2);
        cluster.minions().kill();
      }
      try {
        assertThat(Cli.run(pinot, "verify", mirror.name()).err()).contains("no minion is alive");
      } finally {
        cluster.minions().start();
      }
      JsonNode report = mirror.awaitVerification(begun);
      assertThat(report.get("state").asText()).as("%s", report).isEqualTo("MATCH");
      assertThat(report.get("rows").asInt()).isEqualTo(400);
    }
  }

  /** Each file fills a segment. */
  private TableDefinition onS3() {
    return source
        .definition(source.copyTo(uri))
        .s3(s3, S3Server.READER)
        .set("lakesync.segment.targetSize", "4KB");
  }

  /** Commits files, and returns the smallest, which a task comes to last. */
  private DataFile filesBuiltInTurn(int count) {
    source.append(count - 1, 110);
    return source.append(1, 100).get(0);
  }

  /** A trigger does nothing while an earlier run is still ending, hence more than one. */
  private static void runInto(S3Front.Injection hang, Mirror mirror) {
    Eventually.holds(
        "a task hangs",
        () -> {
          mirror.trigger();
          Unchecked.run(() -> Thread.sleep(200));
          return hang.hits() > 0;
        });
  }

  /** Takes a file off S3 and lets a first load fail on it. Returns what had been uploaded. */
  private Set<String> failAt(DataFile file, Mirror mirror) {
    S3Server.shared().delete(uri + "/" + file.name());
    assertThat(mirror.syncError()).contains(file.name());
    Set<String> uploaded = uploadedData(mirror);
    assertThat(uploaded).hasSize(source.files().size() - 1);
    return uploaded;
  }

  private static Set<String> uploadedData(Mirror mirror) {
    return new MirrorInternals(mirror)
        .segments().stream().filter(name -> !name.endsWith("_head")).collect(Collectors.toSet());
  }

  /** An entry that Pinot itself opens, and that retention thus removes, shows when it has run. */
  private void runRetentionADayLater(Mirror mirror) {
    MirrorInternals internals = new MirrorInternals(mirror);
    String witness =
        pinot
            .post(
                "/segments/" + mirror.name() + "/startReplaceSegments?type=OFFLINE",
                Json.of(Map.of("segmentsFrom", List.of(), "segmentsTo", List.of("witness"))))
            .get("segmentLineageEntryId")
            .asText();
    assertThat(internals.lineage()).contains(witness);
    internals.age(Duration.ofHours(25));
    pinot.get(
        "/periodictask/run?taskname=RetentionManager&type=OFFLINE&tableName=" + mirror.name());
    Eventually.holds("retention has run", () -> !internals.lineage().contains(witness));
  }

  private void assertMirrorsSource(Mirror mirror) {
    assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
  }

  private byte[] bytesOf(DataFile file) {
    return Unchecked.get(() -> Files.readAllBytes(source.path(file)));
  }

  private static String head(Mirror mirror) {
    return mirror.liveSegments().stream().filter(s -> s.endsWith("_head")).findAny().orElseThrow();
  }

  private static Predicate<S3Request> reads(DataFile file) {
    return request -> request.key().endsWith(file.name());
  }

  private static Set<String> dataFiles(List<S3Request> requests) {
    return requests.stream()
        .map(request -> request.key().replace("table/", ""))
        .filter(key -> key.startsWith("part-"))
        .collect(Collectors.toSet());
  }
}
