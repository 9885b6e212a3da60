package io.lakesync.cli.text;

import io.lakesync.cli.units.QuantityFormatter;
import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Formats the output of {@code lakesync verify}. */
public final class VerificationFormatter {
  private static final int FINDINGS_SHOWN = 50;
  private static final int NAMES_SHOWN = 10;

  private VerificationFormatter() {}

  /** A line for each finding, the differences first, and then the verdict. */
  public static List<String> lines(VerificationReport report) {
    List<String> lines = new ArrayList<>();
    report.findings().stream()
        .sorted(Comparator.comparing(VerificationFinding::kind))
        .limit(FINDINGS_SHOWN)
        .forEach(
            finding ->
                lines.add(
                    TerminalTextFormatter.withoutControlCharacters(
                        subject(finding) + finding.message())));
    if (report.findings().size() > FINDINGS_SHOWN) {
      lines.add(
          "And %s more, which --json lists.".formatted(report.findings().size() - FINDINGS_SHOWN));
    }
    lines.add(
        TerminalTextFormatter.withoutControlCharacters(report.table() + ": " + verdict(report)));
    return lines;
  }

  private static String subject(VerificationFinding finding) {
    List<String> names = finding.segments();
    if (names.isEmpty()) {
      return "";
    }
    return AbbreviatedNameList.of(names, NAMES_SHOWN)
        + (finding.server() == null ? "" : " on " + finding.server())
        + ": ";
  }

  private static String verdict(VerificationReport report) {
    return switch (report.state()) {
      case MATCH ->
          "Pinot matches snapshot %s: %s in %s."
              .formatted(
                  report.snapshot(),
                  QuantityFormatter.count(report.rows(), "row"),
                  QuantityFormatter.count(report.segments(), "segment"));
      case DIFFERENT -> "Pinot differs from snapshot " + report.snapshot() + ".";
      case INCONCLUSIVE, RUNNING ->
          "could not establish that Pinot matches snapshot " + report.snapshot() + ".";
    };
  }
}
