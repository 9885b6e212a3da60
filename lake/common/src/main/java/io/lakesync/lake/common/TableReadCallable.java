package io.lakesync.lake.common;

import java.io.IOException;

/**
 * A piece of work that reads from a table. It must not run the caller's code, such as a sink,
 * because any failure in it is reported as a failure to read the table.
 */
public interface TableReadCallable<T> {
  T run() throws IOException;
}
