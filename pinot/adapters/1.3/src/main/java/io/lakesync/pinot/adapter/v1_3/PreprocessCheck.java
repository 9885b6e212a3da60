package io.lakesync.pinot.adapter.v1_3;

import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.store.SegmentDirectory;

/** Asks the running release whether it would rewrite a segment's files before it loads them. */
@FunctionalInterface
public interface PreprocessCheck {
  boolean needsPreprocess(SegmentDirectory segment, IndexLoadingConfig loading) throws Exception;
}
