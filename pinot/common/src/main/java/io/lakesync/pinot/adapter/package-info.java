/** What differs between Pinot releases: one interface, and the choice of its implementation. */
@NullMarked
package io.lakesync.pinot.adapter;

import org.jspecify.annotations.NullMarked;
