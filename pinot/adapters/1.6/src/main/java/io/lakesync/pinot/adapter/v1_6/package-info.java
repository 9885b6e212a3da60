/** What Pinot 1.6 changed in its servers. */
@NullMarked
package io.lakesync.pinot.adapter.v1_6;

import org.jspecify.annotations.NullMarked;
