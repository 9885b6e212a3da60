/**
 * LakeSync's logic, in plain Java that names no class of Pinot's. This package has the few types
 * that all of it shares.
 */
@NullMarked
package io.lakesync.core;

import org.jspecify.annotations.NullMarked;
