package io.lakesync.common.task;

import io.lakesync.common.Refusal;
import io.lakesync.common.settings.Secrets;
import io.lakesync.common.status.MirrorStatus;
import io.lakesync.lake.api.LakeException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one way out for a run's or a task's failure: in plain words, with no secret in them. */
public final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
  private static final int MAX_LENGTH = 2000;

  private Failures() {}

  /**
   * Logs the failure and notes it in the ledger.
   *
   * @return the message, as a refusal without the cause, whose text is not safe to show
   */
  public static Refusal report(
      String table, Throwable failure, Secrets secrets, Ledger ledger, long asOf) {
    String message =
        TableNameBuilder.extractRawTableName(table) + ": " + explain(table, failure, secrets);
    ledger.putFailure(new MirrorStatus.Failure(message, asOf));
    return new Refusal(message);
  }

  /** Logs the failure, and returns words for it that are safe to show. */
  public static String explain(String table, Throwable failure, Secrets secrets) {
    boolean foreseen = failure instanceof Refusal || failure instanceof LakeException;
    String words = secrets.strike(foreseen ? String.valueOf(failure.getMessage()) : plain(failure));
    String message = words.length() > MAX_LENGTH ? words.substring(0, MAX_LENGTH) + "…" : words;
    String name = TableNameBuilder.extractRawTableName(table);
    if (failure.getCause() == null && foreseen) {
      LOG.warn("{}: {}", name, message);
    } else {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      LOG.warn("{}: {}\n{}", name, message, secrets.strike(trace.toString()));
    }
    return message;
  }

  private static String plain(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "Pinot ran out of memory. Give it a larger heap, or lower"
          + " lakesync.segment.targetSize.";
    }
    return "The run failed on " + failure + ". Pinot's log has the details; the next run retries.";
  }
}
