/**
 * The controller's side of Pinot and Helix: their state, their queues, and what differs between
 * their versions.
 */
@NullMarked
package io.lakesync.generator.pinot;

import org.jspecify.annotations.NullMarked;
