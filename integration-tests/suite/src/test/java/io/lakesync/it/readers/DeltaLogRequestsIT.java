package io.lakesync.it.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.sources.KernelTable;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What it costs on S3 to find a Delta table's snapshot. */
class DeltaLogRequestsIT {
  private static final String HINT = "orders/_delta_log/_last_checkpoint";
  private static final String LISTING = "LIST orders/_delta_log/";

  private final S3Server s3 = S3Server.shared();

  /** The bucket has the name of an access point's alias, which a client treats like any other. */
  @Test
  void anIdleRunReadsTheCheckpointHintAndListsOnce() {
    KernelTable source = new KernelTable();
    for (int version = 1; version <= 12; version++) {
      source.append(1, 1);
    }
    String uri = source.copyTo(s3.createBucket("reader-hrzrlukc5m36ft7-s3alias") + "/orders");

    try (S3Front front = s3.front();
        LakeTable table = open(uri, front.options(S3Server.READER))) {
      assertThat(table.latest().id()).isEqualTo("12");
      List<String> idle = List.of("HEAD " + HINT, "GET " + HINT, LISTING);
      assertThat(front.during(table::latest)).map(S3Request::toString).isEqualTo(idle);

      table.at("11");
      assertThat(front.during(() -> table.at("11"))).map(S3Request::toString).isEqualTo(idle);
      table.at("3");
      assertThat(front.during(() -> table.at("3")))
          .map(S3Request::toString)
          .containsExactly("HEAD " + HINT, "GET " + HINT, LISTING, LISTING);
    }
  }

  @Test
  void storageThatFailsIsNotAskedAgainAndIsNeverTakenForAMissingTable() {
    String uri = new KernelTable().copyTo(s3.newBucket() + "/orders");
    try (S3Front front = s3.front()) {
      Map<String, String> options = new HashMap<>(front.options(S3Server.READER));
      options.putAll(Map.of("fs.s3a.attempts.maximum", "0", "fs.s3a.retry.limit", "0"));
      try (LakeTable table = open(uri, options)) {
        for (boolean listing : List.of(false, true)) {
          try (S3Front.Injection fault =
              front.inject(S3Front.Fault.SERVER_ERROR, 100, r -> r.listing() == listing)) {
            assertThatThrownBy(table::latest)
                .isInstanceOf(LakeException.class)
                .hasMessageContaining("S3 answered 500");
            assertThat(fault.hits()).isOne();
          }
        }
      }
    }
  }

  private static LakeTable open(String uri, Map<String, String> options) {
    return LakeRows.format("delta").open(new Location(uri, options));
  }
}
