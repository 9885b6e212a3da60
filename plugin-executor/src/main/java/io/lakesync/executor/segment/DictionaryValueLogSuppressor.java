package io.lakesync.executor.segment;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.filter.AbstractFilter;

/**
 * Keeps rows' values out of the minion's log, where deleting a row would not reach them. Pinot 0.11
 * logs each dictionary's least and greatest value. Only the building thread is affected.
 */
final class DictionaryValueLogSuppressor extends AbstractFilter {
  private static final String VALUE_LOGGER = "SegmentDictionaryCreator";

  private final Thread builder = Thread.currentThread();

  private DictionaryValueLogSuppressor() {}

  /** Work that may build dictionaries. */
  interface Work {
    void run() throws Exception;
  }

  static void around(Work work) throws Exception {
    Configuration logging = LoggerContext.getContext(false).getConfiguration();
    DictionaryValueLogSuppressor filter = new DictionaryValueLogSuppressor();
    logging.addFilter(filter);
    try {
      work.run();
    } finally {
      logging.removeFilter(filter);
    }
  }

  @Override
  public Result filter(Logger logger, Level level, Marker marker, String text, Object... values) {
    boolean hidden =
        Thread.currentThread().equals(builder) && logger.getName().endsWith(VALUE_LOGGER);
    return hidden ? Result.DENY : Result.NEUTRAL;
  }
}
