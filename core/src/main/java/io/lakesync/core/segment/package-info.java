/**
 * Encodes columns, and writes the bytes of a segment in Pinot's format 3.
 *
 * <p>A column is encoded in two steps. While the source is read, its values go to a local spool
 * file as <i>entries</i>, numbered as they come and not yet distinct, and each row as the
 * <i>code</i> that is its entry's number. Then the entries are sorted into Pinot's dictionary,
 * which gives each its <i>id</i>, and the rows are written as ids. Entries that outgrow the heap
 * are sorted in <i>runs</i>, which are merged on disk.
 */
@NullMarked
package io.lakesync.core.segment;

import org.jspecify.annotations.NullMarked;
