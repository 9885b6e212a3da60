/**
 * {@code lakesync demo}: starts a sandbox, changes a sample Delta table, and shows how Pinot's
 * answers follow.
 */
@NullMarked
package io.lakesync.cli.demo;

import org.jspecify.annotations.NullMarked;
