package io.lakesync.testing.current.masks;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.server.MaskingPlanMaker;
import java.nio.file.Path;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated queries get the same answers from a masked table as from a rebuilt one. For more, or
 * for others: {@code -Dlakesync.queries=50000 -Dlakesync.seed=7}.
 */
class MaskedQueriesTest {
  private static final long SEED = Long.getLong("lakesync.seed", 1);
  private static final int QUERIES = Integer.getInteger("lakesync.queries", 2000);

  @TempDir Path folder;

  @Test
  void noQueryTellsAMaskedTableFromARebuiltOne() throws Exception {
    try (MaskComparison comparison = new MaskComparison(folder, SEED, MaskingPlanMaker.class)) {
      assertThat(comparison.differences(SEED, QUERIES * 3 / 4)).isEmpty();
      comparison.addStarTree();
      assertThat(comparison.differences(SEED + 1, QUERIES / 4)).isEmpty();
    }
  }

  @Test
  void theQueriesFindTheLeaksOfPinotsOwnPlans() throws Exception {
    try (MaskComparison comparison = new MaskComparison(folder, 1, WithoutGuards.class)) {
      assertThat(comparison.differences(1, 400))
          .isNotEmpty()
          .allMatch(difference -> difference.contains("SELECT DISTINCT"));
      comparison.addStarTree();
      assertThat(comparison.differences(2, 150))
          .anyMatch(difference -> !difference.contains("SELECT DISTINCT"));
    }
  }

  /** Lets masked segments load, and then plans as Pinot does. */
  public static final class WithoutGuards extends InstancePlanMakerImplV2 {
    @Override
    public void init(PinotConfiguration settings) {
      super.init(settings);
      new MaskingPlanMaker().init(settings);
    }
  }
}
