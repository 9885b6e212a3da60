package io.lakesync.cli.text;

import java.io.PrintWriter;

/**
 * A progress line that is redrawn in place and cleared at the end. It is shown only on a terminal.
 */
public final class ProgressLine implements AutoCloseable {
  private static final int BAR_WIDTH = 20;

  private final PrintWriter out;
  private int drawn;

  public ProgressLine(PrintWriter out) {
    this.out = out;
  }

  /** Whether progress goes to a terminal, as bin/lakesync has detected. */
  public static boolean onTerminal() {
    return Boolean.getBoolean("lakesync.progress");
  }

  static String bar(long done, long all, String what) {
    int filled = (int) (BAR_WIDTH * Math.min(done, all) / Math.max(1, all));
    return "[%s%s] %s of %s %s"
        .formatted("#".repeat(filled), "-".repeat(BAR_WIDTH - filled), done, all, what);
  }

  public void show(long done, long all, String what) {
    draw(bar(done, all, what));
  }

  /** For work whose length is not known. */
  public void show(String what) {
    draw(what + "...");
  }

  @Override
  public void close() {
    draw("");
  }

  private void draw(String text) {
    if (onTerminal()) {
      out.print(
          "\r"
              + TerminalTextFormatter.withoutControlCharacters(text)
              + " ".repeat(Math.max(0, drawn - text.length()))
              + "\r");
      out.flush();
      drawn = text.length();
    }
  }
}
