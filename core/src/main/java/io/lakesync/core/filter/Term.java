package io.lakesync.core.filter;

import io.lakesync.lake.api.Type.Kind;

/** One side of a comparison. */
sealed interface Term permits Column, Constant {
  Kind kind();
}
