/**
 * What an operator is told about a mirror: its state and health, its metrics, the dry run and the
 * status page.
 */
@NullMarked
package io.lakesync.generator.status;

import org.jspecify.annotations.NullMarked;
