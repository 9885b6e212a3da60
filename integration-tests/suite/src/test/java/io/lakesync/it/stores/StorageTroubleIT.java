package io.lakesync.it.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.KeyFiles;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A source that cannot be read, and where its secrets may show. */
@ResourceLock(Locks.SHARED_CLUSTER)
class StorageTroubleIT {
  private final Sandbox sandbox = Sandbox.shared();
  private final Pinot pinot = sandbox.pinot();
  private final S3Server s3 = S3Server.shared();
  private final String bucket = s3.newBucket();
  private final DeltaSource source = new DeltaSource(bucket + "/orders").create(DeltaSource.ORDERS);
  private final Rows rows = source.rows();
  private final S3Server.Account account = s3.newAccount();
  private final S3Server.Account wrong =
      new S3Server.Account(account.accessKey(), "wrong-" + UUID.randomUUID());
  @AutoClose private final S3Front front = s3.front();

  /** What the commands printed, and what the status said. */
  private final List<String> errors = new ArrayList<>();

  @Test
  void eachFaultIsAPlainErrorTheMirrorKeepsItsRowsAndAKeyFilesSecretShowsNowhere() {
    KeyFiles keys = KeyFiles.of(account);
    try (Mirror mirror = pinot.create(keys.addTo(source.definition(rows).s3(front)))) {
      Map<String, String> zooKeeper = zooKeeperDuringASync(mirror);

      keys.write(wrong);
      assertSyncFails(mirror, "access was denied", "credentials");
      keys.write(account);

      mirror.edit(table -> table.source("uri", "s3a://no-such-bucket/orders"));
      assertSyncFails(mirror, "no-such-bucket", "bucket does not exist");

      mirror.edit(table -> table.source("uri", bucket + "/elsewhere"));
      assertSyncFails(mirror, bucket + "/elsewhere", "no table");
      mirror.edit(table -> table.source("uri", source.uri()));

      String file = overwriteWithOneFile();
      byte[] content = s3.get(file);
      s3.delete(file);
      assertSyncFails(mirror, file.substring(file.lastIndexOf('/') + 1), "missing");

      s3.put(file, content);
      assertThat(Cli.run(pinot, "sync", mirror.name()).exit()).isZero();
      mirror.assertHolds(source.rows());

      // The search does reach the table config, and the logged errors.
      assertThat(sandbox.filesHolding(keys.secretKey().toString())).isNotEmpty();
      assertThat(sandbox.filesHolding(bucket + "/elsewhere")).contains(sandbox.log());
      for (String secret : List.of(account.secretKey(), wrong.secretKey())) {
        assertThat(errors).noneMatch(text -> text.contains(secret));
        assertThat(zooKeeper.values()).noneMatch(text -> text.contains(secret));
        assertThat(sandbox.filesHolding(secret)).isEmpty();
      }
    }
  }

  @Test
  void aLiteralKeyShowsOnlyWherePinotItselfShowsTheTableConfig() throws IOException {
    try (Mirror mirror = pinot.create(source.definition(rows).s3(front, account))) {
      Map<String, String> zooKeeper = zooKeeperDuringASync(mirror);
      zooKeeper.values().removeIf(text -> !text.contains(account.secretKey()));
      assertThat(zooKeeper.keySet())
          .singleElement()
          .asString()
          .endsWith("/CONFIGS/TABLE/" + mirror.name() + "_OFFLINE");

      mirror.edit(table -> table.s3(front, wrong));
      assertSyncFails(mirror, "access was denied");

      for (String secret : List.of(account.secretKey(), wrong.secretKey())) {
        assertThat(errors).noneMatch(text -> text.contains(secret));
        assertThat(sandbox.filesHolding(secret))
            .allMatch(
                file -> file.equals(sandbox.log()) || file.toString().contains("/zookeeper/"));
        assertThat(
                Files.readString(sandbox.log(), ISO_8859_1)
                    .lines()
                    .filter(line -> line.contains(secret)))
            .allSatisfy(line -> assertThat(line).contains("taskTypeConfigsMap", "segmentsConfig"));
      }
    }
  }

  @Test
  void tablesOnOneBucketEachUseTheirOwnCredentials() {
    S3Server.Account other = s3.newAccount();
    DeltaSource returns = new DeltaSource(bucket + "/returns").create(DeltaSource.ORDERS);
    try (Mirror first = pinot.create(source.definition(rows).s3(front, account));
        Mirror second = pinot.create(returns.definition(rows).s3(front, other));
        Mirror third = pinot.create(source.definition(rows).s3(front, wrong))) {
      first.sync();
      second.sync();
      assertThat(third.syncError()).contains("access was denied");
      assertThat(third.liveSegments()).isEmpty();
      first.sync().assertHolds(rows);
      second.assertHolds(rows);
    }
    assertThat(accessKeysUsedOn("orders")).containsOnly(account.accessKey());
    assertThat(accessKeysUsedOn("returns")).containsOnly(other.accessKey());
  }

  @Test
  void aRunThatWaitsForTheStorageTakesUpAnEditMadeMeanwhile() {
    try (Mirror mirror = pinot.create(source.definition(rows).s3(front, account)).sync()) {
      try (S3Front.Injection hang = front.inject(S3Front.Fault.HANG, 1, request -> true)) {
        // A trigger's answer waits for the run, and a trigger during an earlier run is dropped.
        Eventually.holds(
            "a run asks for the log",
            () -> {
              new Thread(mirror::trigger).start();
              return hang.hits() == 1;
            });
        mirror.edit(table -> table.set("lakesync.filter", "id = 1"));
      }
      Eventually.holds("the filter is in force", () -> mirror.count("id <> 1") == 0);
      assertThat(mirror.count("id = 1")).isOne();
    }
  }

  private Stream<String> accessKeysUsedOn(String table) {
    return front.requests().stream()
        .filter(r -> r.key().startsWith(table))
        .map(S3Request::accessKey);
  }

  private void assertSyncFails(Mirror mirror, String... words) {
    ChildProcess.Outcome sync = Cli.run(pinot, "sync", mirror.name());
    errors.addAll(List.of(sync.out(), sync.err(), mirror.status().toString()));
    assertThat(sync.exit()).isNotZero();
    assertThat(sync.err()).contains(words).hasLineCount(1).doesNotContain("Exception");
    assertThat(sync.err()).containsOnlyOnce(mirror.name() + ": ");
    mirror.assertHolds(rows);
  }

  private String overwriteWithOneFile() {
    List<String> before = s3.list(source.uri() + "/part-");
    source.sql("INSERT OVERWRITE $T VALUES (9, 9, 'west')");
    return s3.list(source.uri() + "/part-").stream()
        .filter(uri -> !before.contains(uri))
        .findAny()
        .orElseThrow();
  }

  /** Holds a minion at its first data file, because a finished task's config is soon removed. */
  private Map<String, String> zooKeeperDuringASync(Mirror mirror) {
    Map<String, String> nodes = new TreeMap<>();
    try (S3Front.Injection hang =
        front.inject(S3Front.Fault.HANG, 1, r -> r.key().contains("/part-"))) {
      String job = mirror.trigger().orElseThrow();
      Eventually.holds("a minion reads", () -> hang.hits() == 1);
      for (String tree : List.of("/CONFIGS", "/PROPERTYSTORE")) {
        collect("/" + pinot.get("/cluster/info").get("clusterName").asText() + tree, nodes);
      }
      assertThat(nodes.entrySet())
          .as("the task's config")
          .anyMatch(node -> node.getKey().contains(job) && node.getValue().contains(mirror.name()));
    }
    mirror.sync().assertHolds(rows);
    return nodes;
  }

  private void collect(String path, Map<String, String> nodes) {
    String query = "?path=" + URLEncoder.encode(path, UTF_8);
    try {
      nodes.put(path, new String(pinot.download("/zk/get" + query), UTF_8));
      pinot.get("/zk/ls" + query).forEach(child -> collect(path + "/" + child.asText(), nodes));
    } catch (Pinot.Rejected removedMeanwhile) {
      assertThat(removedMeanwhile).hasMessageContaining(") 404: ");
    }
  }
}
