package io.lakesync.core.swap.run;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.SegmentNames;
import java.util.List;
import java.util.Set;

/** Refuses a table with segments that LakeSync did not make, unless they may be replaced. */
final class ForeignSegmentValidator {
  private static final int NAMES_SHOWN = 3;

  private ForeignSegmentValidator() {}

  static void check(Set<String> visible, boolean replaceForeign) {
    List<String> foreign = visible.stream().filter(s -> !SegmentNames.isOurs(s)).sorted().toList();
    boolean firstSwap = foreign.size() == visible.size();
    if (foreign.isEmpty() || (firstSwap && replaceForeign)) {
      return;
    }
    throw new Refusal(
        "The table has foreign segments, which LakeSync did not make: %s. %s"
            .formatted(
                AbbreviatedNameList.of(foreign, NAMES_SHOWN),
                firstSwap
                    ? "Delete them, or set lakesync.replaceForeignSegments to true to let the first"
                        + " swap replace them."
                    : "Delete them, and stop whatever uploads them;"
                        + " lakesync.replaceForeignSegments covers only the first swap."));
  }
}
