/** Results and progress, laid out for a terminal. */
@NullMarked
package io.lakesync.cli.text;

import org.jspecify.annotations.NullMarked;
