/** The steps that both segment builders have, and the builder that uses Pinot's row builder. */
@NullMarked
package io.lakesync.executor.segment;

import org.jspecify.annotations.NullMarked;
