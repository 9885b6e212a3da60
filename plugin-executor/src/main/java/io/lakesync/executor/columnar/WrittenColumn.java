package io.lakesync.executor.columnar;

import java.nio.file.Path;
import java.util.Map;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.spi.data.FieldSpec;

/**
 * A column that is ready to go into its segment.
 *
 * @param buffers a file for each of its indexes, by Pinot's name for that
 */
record WrittenColumn(
    FieldSpec spec,
    ColumnIndexCreationInfo facts,
    boolean hasDictionary,
    Map<String, Path> buffers) {}
