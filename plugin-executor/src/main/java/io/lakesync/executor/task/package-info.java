/**
 * One task on a minion. It builds and uploads its share of a plan and asks for the commit, or
 * checks its share of a verification.
 */
@NullMarked
package io.lakesync.executor.task;

import org.jspecify.annotations.NullMarked;
