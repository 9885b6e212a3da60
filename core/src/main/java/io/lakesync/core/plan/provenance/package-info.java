/**
 * What a segment records about itself, and how segments are named. This is stored data: every later
 * release must read it.
 */
@NullMarked
package io.lakesync.core.plan.provenance;

import org.jspecify.annotations.NullMarked;
