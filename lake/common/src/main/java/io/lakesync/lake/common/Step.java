package io.lakesync.lake.common;

import java.io.IOException;

/** Work on a table, with none of the caller's code inside, so that any failure is the table's. */
public interface Step<T> {
  T run() throws IOException;
}
