/**
 * Reads a file slice with Hudi's own file group reader. Only verification uses it, as an
 * independent check of LakeSync's reader.
 */
@NullMarked
package io.lakesync.lake.hudi.library;

import org.jspecify.annotations.NullMarked;
