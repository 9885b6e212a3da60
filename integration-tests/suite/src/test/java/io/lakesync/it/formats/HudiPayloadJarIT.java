package io.lakesync.it.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A table that merges with a user's payload class is mirrored once Pinot is given its jar. */
@ResourceLock(Locks.SHARED_CLUSTER)
class HudiPayloadJarIT {
  private static final String PAYLOAD =
      """
      package com.example;

      import org.apache.avro.Schema;
      import org.apache.avro.generic.*;
      import org.apache.hudi.common.model.OverwriteWithLatestAvroPayload;
      import org.apache.hudi.common.util.Option;

      public class Totals extends OverwriteWithLatestAvroPayload {
        public Totals(GenericRecord record, Comparable order) {
          super(record, order);
        }

        @Override
        public Option<IndexedRecord> combineAndGetUpdateValue(IndexedRecord old, Schema schema)
            throws java.io.IOException {
          GenericRecord next = (GenericRecord) getInsertValue(schema).get();
          next.put("amount", (Long) ((GenericRecord) old).get("amount") %s (Long) next.get("amount"));
          return Option.of(next);
        }
      }
      """;

  @Test
  void theClassIsRefusedByNameUntilItsJarIsGivenAndANewJarRebuilds() throws IOException {
    // Spark only appends the second write to a log, so it can do without the class.
    HudiSource source =
        HudiSource.local(Spark.HUDI_0_15)
            .create(
                "id BIGINT, amount BIGINT, ts BIGINT",
                "",
                HudiSource.MERGE_ON_READ,
                HudiSource.KEYED)
            .sql("INSERT INTO $t VALUES (1, 10, 1), (2, 20, 1)", "INSERT INTO $t VALUES (1, 3, 2)");
    TableDefinition definition =
        TableDefinition.of("hudi", source.uri, source.query("SELECT id, amount FROM $t").columns());
    Files.writeString(
        source.folder().resolve(".hoodie/hoodie.properties"),
        "hoodie.compaction.payload.class=com.example.Totals\n",
        StandardOpenOption.APPEND);
    try (Mirror mirror = Sandbox.shared().pinot().create(definition)) {
      assertThat(mirror.syncError())
          .contains("com.example.Totals", "hudi.ingestion.table.payloadJar");

      mirror.edit(edited -> edited.source("payloadJar", jar("+"))).sync();
      assertThat(amounts(mirror)).containsExactly(13L, 20L);

      mirror.edit(edited -> edited.source("payloadJar", jar("*"))).sync();
      assertThat(amounts(mirror)).containsExactly(30L, 20L);
    }
  }

  private static List<Long> amounts(Mirror mirror) {
    return mirror.select("amount", "ORDER BY id").stream().map(row -> row.get(0).asLong()).toList();
  }

  private static String jar(String operator) {
    Path folder = Checkout.folder("payload");
    Path code = folder.resolve("Totals.java");
    Unchecked.run(() -> Files.writeString(code, PAYLOAD.formatted(operator)));
    String classes = folder.resolve("classes").toString();
    String jar = folder.resolve("totals.jar").toString();
    run(
        "javac",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes,
        code.toString());
    run("jar", "--create", "--file", jar, "-C", classes, ".");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
