package io.lakesync.lake.delta.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Reads the lines of one JSON log file in batches. It skips blank lines and byte order marks, as
 * Spark does, whereas Kernel fails on both.
 */
final class JsonLogLineReader implements CloseableIterator<List<String>> {
  private static final int BATCH_LINES = 1024;
  private static final String BYTE_ORDER_MARK = Character.toString(0xfeff);

  private final BufferedReader reader;
  private final Iterator<String> lines;

  private JsonLogLineReader(InputStream in) {
    reader = new BufferedReader(new InputStreamReader(in, UTF_8));
    lines =
        reader
            .lines()
            .map(line -> line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line)
            .filter(line -> !line.isBlank())
            .iterator();
  }

  static JsonLogLineReader open(FileIO files, FileStatus file) {
    try {
      return new JsonLogLineReader(files.newInputFile(file.getPath(), file.getSize()).newStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean hasNext() {
    return lines.hasNext();
  }

  @Override
  public List<String> next() {
    List<String> batch = new ArrayList<>();
    do {
      batch.add(lines.next());
    } while (batch.size() < BATCH_LINES && lines.hasNext());
    return batch;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
