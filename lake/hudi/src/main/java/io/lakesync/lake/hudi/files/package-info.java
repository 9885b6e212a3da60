/** Reads single base files and log blocks, in the schema that they were written with. */
@NullMarked
package io.lakesync.lake.hudi.files;

import org.jspecify.annotations.NullMarked;
