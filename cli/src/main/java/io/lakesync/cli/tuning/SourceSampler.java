package io.lakesync.cli.tuning;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Reads the statistics of some of a source's files, and the first rows of a few. Its work and its
 * time are bounded, however large the table or its files are.
 */
final class SourceSampler {
  static final Duration TIME_LIMIT = Duration.ofSeconds(20);

  private static final int MAX_FILES_LISTED = 1_000;
  private static final int FILES_READ = 4;
  private static final int MAX_FILES_READ = 16;
  private static final int ROWS_PER_FILE = 2_500;
  private static final int ENOUGH_ROWS = 1_000;
  private static final long BYTES_PER_FILE = 16L << 20;

  private final Snapshot snapshot;
  private final List<Field> fields;
  private final List<SampledColumn> columns;
  private final List<Slice> slices = new ArrayList<>();
  private int rows;

  /** Ends a listing or a read from within its sink. */
  private static final class EnoughException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private SourceSampler(Snapshot snapshot, List<Field> fields) {
    this.snapshot = snapshot;
    this.fields = fields;
    this.columns = fields.stream().map(field -> new SampledColumn()).toList();
  }

  /**
   * Samples these columns, and returns each under its name.
   *
   * @throws Refusal if that fails, or takes too long. The message is a clause that holds no secret
   */
  static Map<String, SampledColumn> sample(
      Supplier<LakeTable> opener, Snapshot snapshot, List<Field> fields, Duration timeLimit) {
    FutureTask<Map<String, SampledColumn>> sampling =
        new FutureTask<>(() -> new SourceSampler(snapshot, fields).sampleFrom(opener));
    Thread thread = new Thread(sampling, "source-sampler");
    thread.setDaemon(true);
    thread.start();
    try {
      return sampling.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw new Refusal("its rows could not be read from here", e);
    } catch (TimeoutException e) {
      throw new Refusal("reading some rows took over " + timeLimit.toSeconds() + " seconds", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("the command was interrupted", e);
    } finally {
      sampling.cancel(true);
    }
  }

  private Map<String, SampledColumn> sampleFrom(Supplier<LakeTable> opener) {
    try (LakeTable table = opener.get()) {
      // A table lists only a snapshot of its own.
      Snapshot latest = table.latest();
      Snapshot listed = latest.id().equals(snapshot.id()) ? latest : table.at(snapshot.id());
      untilEnough(() -> list(table, listed));
      // The seed is fixed, so that one snapshot always gets the same proposals.
      Collections.shuffle(slices, new Random(0));
      for (int read = 0; read < Math.min(slices.size(), MAX_FILES_READ); read++) {
        // Small files take more than a few to give enough rows.
        if (read < FILES_READ || rows < ENOUGH_ROWS) {
          Slice slice = slices.get(read);
          untilEnough(() -> read(table, listed, slice));
        }
      }
    }
    Map<String, SampledColumn> byName = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      byName.put(fields.get(i).name(), columns.get(i));
    }
    return byName;
  }

  private void list(LakeTable table, Snapshot listed) {
    table.slices(
        listed,
        fields,
        (slice, bounds) -> {
          for (int i = 0; i < columns.size(); i++) {
            columns.get(i).addFile(bounds.get(i));
          }
          slices.add(slice);
          stopIf(slices.size() == MAX_FILES_LISTED);
        });
  }

  private void read(LakeTable table, Snapshot listed, Slice slice) {
    int end = rows + ROWS_PER_FILE;
    Part start = Part.ofRows(0, Math.toIntExact(1 + slice.bytes() / BYTES_PER_FILE));
    table.read(
        listed,
        slice,
        start,
        fields,
        batch -> {
          add(batch, Math.min(batch.rows(), end - rows));
          stopIf(rows == end);
        });
  }

  private void add(Batch batch, int count) {
    for (int i = 0; i < columns.size(); i++) {
      for (int row = 0; row < count; row++) {
        columns.get(i).addValue(batch.columns().get(i).get(row, fields.get(i).type()));
      }
    }
    rows += count;
  }

  private static void stopIf(boolean enough) {
    if (enough || Thread.currentThread().isInterrupted()) {
      throw new EnoughException();
    }
  }

  private static void untilEnough(Runnable work) {
    try {
      work.run();
    } catch (EnoughException enough) {
      // The sink has what it wanted.
    }
  }
}
