package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Only parses settings: nothing is opened or contacted. */
class S3AccessPointValidatorTest {
  private static final String ARN = "arn:aws:s3:eu-west-1:123456789012:accesspoint/reader";
  private static final String KEY = "fs.s3a.bucket.sales.accesspoint.arn";
  private static final String URI = SettingKey.URI.in(TaskType.DELTA);

  @Test
  void aBucketsArnIsPassedOn() {
    assertThat(options(Map.of(KEY, " " + ARN))).containsEntry(KEY, ARN);
  }

  @Test
  void everyOtherSpellingIsRefusedWithTheRightOne() {
    assertThatThrownBy(() -> options(Map.of(URI, "s3://" + ARN + "/orders")))
        .hasMessageContainingAll("alias", "fs.s3a.bucket.BUCKET.accesspoint.arn");
    assertThatThrownBy(() -> options(Map.of("fs.s3a.accesspoint.arn", ARN)))
        .hasMessageContainingAll("no effect", "fs.s3a.bucket.BUCKET.accesspoint.arn");
    assertThatThrownBy(() -> options(Map.of(KEY, "reader")))
        .hasMessageContainingAll(KEY, "arn:aws:s3:REGION:ACCOUNT:accesspoint/NAME");
    assertThatThrownBy(
            () -> options(Map.of(KEY, ARN, "delta.ingestion.table.s3.endpoint", "http://s3.test")))
        .hasMessageContainingAll(KEY, "Remove s3.endpoint");
  }

  private static Map<String, String> options(Map<String, String> settings) {
    Map<String, String> entry = new HashMap<>(settings);
    entry.putIfAbsent(URI, "s3a://sales/orders");
    return MirrorSettings.parse(TaskType.DELTA, entry, AllowedFolders.DEFAULT).location().options();
  }
}
