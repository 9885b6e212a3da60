package io.lakesync.cli.text;

import io.lakesync.cli.pinot.DryRunWithDiskEstimate;
import io.lakesync.cli.units.QuantityFormatter;
import io.lakesync.core.wire.status.DryRun;
import io.lakesync.core.wire.status.MirrorStatus;
import java.util.ArrayList;
import java.util.List;

/** Formats the output of {@code lakesync plan}. */
public final class DryRunFormatter {
  private DryRunFormatter() {}

  public static List<String> lines(DryRunWithDiskEstimate report) {
    DryRun plan = report.plan();
    List<String> lines = new ArrayList<>();
    if (!plan.rebuildReasons().isEmpty()) {
      lines.add(
          "%s: a run would rebuild every segment, because %s."
              .formatted(plan.table(), String.join(", and because ", plan.rebuildReasons())));
    }
    MirrorStatus.Swap open = plan.openSwap();
    if (open != null) {
      lines.add(
          "%s: a swap is open, with %s of %s uploaded. This is the plan if it is interrupted."
              .formatted(
                  plan.table(),
                  open.uploaded(),
                  QuantityFormatter.count(open.segments(), "segment")));
    }
    lines.add(plan.table() + ": " + headline(plan));
    List<List<String>> rows = new ArrayList<>();
    if (plan.tasks() > 0) {
      rows.add(List.of("Build", builds(plan)));
      DryRun.Segments mask = plan.mask();
      if (mask != null && !mask.names().isEmpty()) {
        rows.add(List.of("Mask", "some rows of " + segments(mask)));
      }
      rows.add(List.of("Drop", segments(plan.drop())));
    }
    rows.add(List.of("Keep", segments(plan.keep())));
    rows.add(List.of("Deep store", disk(plan.deepStore())));
    report.servers().ifPresent(servers -> rows.add(List.of("Servers", disk(servers))));
    rows.add(List.of("Builder", plan.builder().name() + ", because " + plan.builder().reason()));
    rows.addAll(MaskFormatter.choice(plan.maskChoice()));
    plan.tuningNotices().forEach(notice -> rows.add(List.of("Tuning", notice)));
    TerminalTextFormatter.columns(rows).forEach(row -> lines.add("  " + row));
    return lines.stream().map(TerminalTextFormatter::withoutControlCharacters).toList();
  }

  private static String headline(DryRun plan) {
    if (plan.tasks() == 0) {
      return "a run would do nothing, since the mirror has snapshot " + plan.snapshot() + ".";
    }
    if (plan.mirrored() == null) {
      return "a run would load snapshot " + plan.snapshot() + ".";
    }
    return plan.snapshot().equals(plan.mirrored())
        ? "a run would stay at snapshot " + plan.snapshot() + ", and change its segments."
        : "a run would go from snapshot " + plan.mirrored() + " to " + plan.snapshot() + ".";
  }

  private static String builds(DryRun plan) {
    DryRun.Builds build = plan.build();
    return "%s, from %s in %s, by %s"
        .formatted(
            QuantityFormatter.count(build.segments(), "segment"),
            QuantityFormatter.bytes(build.sourceBytes()),
            QuantityFormatter.count(build.slices(), "slice"),
            QuantityFormatter.count(plan.tasks(), "task"));
  }

  private static String segments(DryRun.Segments segments) {
    return "%s, %s, %s"
        .formatted(
            QuantityFormatter.count(segments.names().size(), "segment"),
            QuantityFormatter.count(segments.rows(), "row"),
            QuantityFormatter.bytes(segments.bytes()));
  }

  private static String disk(DryRun.Disk disk) {
    return QuantityFormatter.bytes(disk.nowBytes())
        + (disk.peakBytes() == disk.nowBytes()
            ? ""
            : " now, and about " + QuantityFormatter.bytes(disk.peakBytes()) + " at the peak");
  }
}
