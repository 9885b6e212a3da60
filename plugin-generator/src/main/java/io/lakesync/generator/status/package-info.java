/** What an operator is told about a mirror: where it stands, why, and what it will do next. */
@NullMarked
package io.lakesync.generator.status;

import org.jspecify.annotations.NullMarked;
