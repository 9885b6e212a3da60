/** What both builders of a segment go by, and the one that uses Pinot's own row builder. */
@NullMarked
package io.lakesync.executor.segment;

import org.jspecify.annotations.NullMarked;
