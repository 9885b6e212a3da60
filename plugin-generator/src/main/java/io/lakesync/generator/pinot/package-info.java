/**
 * Reads and changes the state that Pinot and Helix keep in ZooKeeper: segments, lineage, instances
 * and job queues.
 */
@NullMarked
package io.lakesync.generator.pinot;

import org.jspecify.annotations.NullMarked;
