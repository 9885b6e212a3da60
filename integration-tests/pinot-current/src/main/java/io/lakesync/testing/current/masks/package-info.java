/**
 * Compares a masked table with a rebuilt one. The suite also runs this code on other releases of
 * Pinot, and takes its rows and queries to a whole cluster.
 */
@NullMarked
package io.lakesync.testing.current.masks;

import org.jspecify.annotations.NullMarked;
