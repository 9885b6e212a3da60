package io.lakesync.pinot.state;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.SecretRedactor;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.adapter.PinotRelease;
import io.lakesync.pinot.table.TaskEntries;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns the failure of one run or task into a message that is safe to show: in plain words, and
 * with none of the table's secrets. Settings are read through it, so that it knows those secrets.
 */
public final class RedactingFailureReporter {
  private static final Logger LOG = LoggerFactory.getLogger(RedactingFailureReporter.class);
  private static final int MAX_LENGTH = 2000;

  private final String table;
  private SecretRedactor secrets = SecretRedactor.NONE;

  public RedactingFailureReporter(String table) {
    this.table = TableNameBuilder.extractRawTableName(table);
  }

  /** Reads the settings and their key files, and from then on knows their secrets. */
  public MirrorSettings settings(TaskType type, @Nullable TableConfig config) {
    MirrorSettings settings = TaskEntries.settings(type, config);
    secrets = SecretRedactor.of(settings.location());
    return settings;
  }

  public String redact(String text) {
    return secrets.redact(text);
  }

  /**
   * Logs the failure and stores it for {@code status} to show.
   *
   * @return a refusal with the safe message. It has no cause, since a cause could quote a secret.
   */
  public Refusal report(Throwable failure, MirrorZkState zkState, long asOf) {
    String message = table + ": " + explain(failure);
    zkState.putFailure(new MirrorStatus.Failure(message, asOf), false);
    return new Refusal(message);
  }

  /** The same for a swap that is held up, which stops being a failure when the swap ends. */
  public void reportUntilSwapEnds(Refusal reason, MirrorZkState zkState) {
    String message = table + ": " + explain(reason);
    zkState.putFailure(new MirrorStatus.Failure(message, System.currentTimeMillis()), true);
  }

  /** Logs the failure, and returns words for it that are safe to show. */
  public String explain(Throwable failure) {
    boolean foreseen = Refusal.hasUserMessage(failure);
    String words = secrets.redact(foreseen ? withAdvice(failure) : plain(failure));
    String message = words.length() > MAX_LENGTH ? words.substring(0, MAX_LENGTH) + "…" : words;

    if (failure.getCause() == null && foreseen) {
      LOG.warn("{}: {}", table, message);
    } else {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      LOG.warn("{}: {}\n{}", table, message, secrets.redact(trace.toString()));
    }
    return message;
  }

  private static String withAdvice(Throwable failure) {
    return failure instanceof Refusal refusal && refusal.needsIncompatibleSchema()
        ? "%s To remove or retype a column, %s."
            .formatted(failure.getMessage(), PinotAdapter.current().howToSaveIncompatibleSchema())
        : String.valueOf(failure.getMessage());
  }

  private static String plain(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "Pinot ran out of memory in a heap of %s MB. Give that process a larger one, with -Xmx."
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    }
    if (PinotRelease.isMismatch(failure)) {
      return PinotRelease.running().explainMismatch(failure);
    }
    return "The run failed on " + failure + ". Pinot's log has the details; the next run retries.";
  }
}
