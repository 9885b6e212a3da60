/**
 * What LakeSync keeps in ZooKeeper, for controllers and minions to share: task plans, failures,
 * history and verifications. None of it decides what queries see.
 */
@NullMarked
package io.lakesync.pinot.state;

import org.jspecify.annotations.NullMarked;
