package io.lakesync.pinot.adapter;

import io.lakesync.core.segment.ColumnCountsAndLengths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;

/** The part of {@link PinotAdapter} for rows and segments. It needs no running cluster. */
public interface SegmentCalls {
  /** Whether this ingestion function is a Groovy script. */
  boolean isGroovy(String function);

  IngestionFunction compile(String function);

  /** Pinot's own conversion, in place, of a row's values to the types of the schema's columns. */
  Consumer<GenericRow> typeConversion(TableConfig table, Schema schema);

  /**
   * Pinot's row builder, set to store rows as given. By default it cuts strings and rewrites NaN.
   */
  SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception;

  /** Whether servers give a column the table config's encoding as they load a segment. */
  boolean serversChangeEncodings();

  /**
   * Whether a query on a logical table drops the segments of one part because another part's have
   * enough rows for its LIMIT. A server cannot keep masked rows out of that count.
   */
  boolean prunesLogicalTablesAsOne();

  /** Whether Pinot's row builder would give the column a dictionary. */
  boolean wantsDictionary(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary);

  /**
   * The creator that Pinot's row builder would use for a raw or a multi-value column. It makes one
   * file in the folder, whose name ends in ".fwd".
   */
  ForwardIndexCreator newForwardIndex(
      Path folder,
      SegmentGeneratorConfig config,
      FieldSpec column,
      ColumnCountsAndLengths summary,
      boolean dictionary)
      throws Exception;

  boolean wantsJsonIndex(SegmentGeneratorConfig config, FieldSpec column);

  /** The creator of a column's JSON index, as the table sets that up. */
  JsonIndexCreator newJsonIndex(Path folder, SegmentGeneratorConfig config, FieldSpec column)
      throws Exception;

  /** Tells a creator that no more rows come. It must still be closed. */
  void seal(ForwardIndexCreator index) throws IOException;

  /** A string column's value as this release reads it from a segment's metadata, if it can. */
  Optional<String> metadataText(String value);

  /**
   * Adds the table's indexes to a segment, as a server does before it loads one. It may change the
   * config and the schema.
   */
  void addIndexes(Path segment, TableConfig table, Schema schema) throws Exception;

  /** Unpacks a segment's archive into a folder, and returns the segment's own folder in there. */
  Path unpack(Path archive, Path into) throws IOException;
}
