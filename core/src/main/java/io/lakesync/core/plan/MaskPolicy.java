package io.lakesync.core.plan;

import java.time.Duration;
import java.util.Set;

/**
 * What a plan may do with masks.
 *
 * @param enabled whether the table's settings and servers allow masks
 * @param maskable the existing segments that a masked segment may replace
 */
public record MaskPolicy(boolean enabled, Set<String> maskable, CompactionRule compaction) {
  public static final MaskPolicy OFF =
      new MaskPolicy(false, Set.of(), new CompactionRule(Duration.ZERO, 0));
}
