/**
 * Read-only Hadoop file systems for a table's location. Tables share clients only if their settings
 * are equal, and storage failures are explained in plain words.
 */
@NullMarked
package io.lakesync.lake.storage;

import org.jspecify.annotations.NullMarked;
