package io.lakesync.cli.text;

import io.lakesync.cli.pinot.MultiMirrorHealthReport;
import io.lakesync.cli.units.LoadRateFormatter;
import io.lakesync.cli.units.QuantityFormatter;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Formats the output of {@code lakesync status}: a row for each mirror, then its problems, masks
 * and notices.
 */
public final class StatusFormatter {
  private static final String UNKNOWN = "?";

  private StatusFormatter() {}

  public static List<String> lines(MultiMirrorHealthReport cluster) {
    if (cluster.mirrors().isEmpty() && cluster.unanswered().isEmpty()) {
      return List.of("There are no mirrors that you may read. Create one with lakesync init.");
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("TABLE", "STATE", "SOURCE", "MIRROR", "LAG", "NEXT RUN"));
    cluster.mirrors().forEach(mirror -> rows.add(row(mirror)));
    cluster
        .unanswered()
        .keySet()
        .forEach(table -> rows.add(List.of(table, "unknown", UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN)));
    List<String> lines = new ArrayList<>(TerminalTextFormatter.columns(rows));
    cluster.mirrors().forEach(mirror -> section(mirror.table(), details(mirror), lines));
    cluster
        .unanswered()
        .forEach((table, why) -> section(table, List.of(List.of("Problem", why)), lines));
    section("Cluster", labelled("Notice", cluster.notices()), lines);
    return lines;
  }

  private static List<String> row(MirrorHealth mirror) {
    Long next = mirror.nextRun();
    return List.of(
        mirror.table(),
        mirror.state().name().toLowerCase(Locale.ROOT),
        Objects.requireNonNullElse(mirror.source(), UNKNOWN),
        Objects.requireNonNullElse(mirror.status().snapshot(), "none"),
        lag(mirror.lag()),
        next == null ? "none" : "in " + QuantityFormatter.time(next - mirror.status().now() + 999));
  }

  private static String lag(MirrorHealth.@Nullable Lag lag) {
    if (lag == null || lag.commits() == null) {
      return UNKNOWN;
    }
    if (lag.commits() == 0) {
      return "none";
    }
    return QuantityFormatter.count(lag.commits(), "commit")
        + (lag.millis() == null ? "" : ", " + QuantityFormatter.time(lag.millis()));
  }

  private static List<List<String>> details(MirrorHealth mirror) {
    List<List<String>> details = new ArrayList<>(labelled("Problem", mirror.problems()));
    MirrorStatus status = mirror.status();
    MirrorStatus.Swap swap = status.swap();
    if (swap != null) {
      String what = "segments of snapshot " + swap.snapshot() + LoadRateFormatter.suffix(swap);
      details.add(List.of("Swap", ProgressLine.bar(swap.uploaded(), swap.segments(), what)));
    }
    if (mirror.state().needsAttention() && status.currentAsOf() > 0 && status.pin() == null) {
      details.add(
          List.of(
              "Stale",
              "Last current "
                  + QuantityFormatter.time(status.now() - status.currentAsOf())
                  + " ago."));
    }
    MirrorHealth.Masks masks = mirror.masks();
    if (masks != null) {
      details.addAll(MaskFormatter.choice(masks.choice()));
      details.addAll(MaskFormatter.maskedRows(masks, status.now()));
    }
    details.addAll(labelled("Notice", mirror.notices()));
    return details;
  }

  private static List<List<String>> labelled(String label, List<MirrorHealth.Finding> findings) {
    return findings.stream().map(finding -> List.of(label, finding.message())).toList();
  }

  private static void section(String title, List<List<String>> details, List<String> lines) {
    if (!details.isEmpty()) {
      lines.add("");
      lines.add(TerminalTextFormatter.withoutControlCharacters(title));
      TerminalTextFormatter.columns(details).forEach(line -> lines.add("  " + line));
    }
  }
}
