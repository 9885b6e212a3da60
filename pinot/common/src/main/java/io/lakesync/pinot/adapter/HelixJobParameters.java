package io.lakesync.pinot.adapter;

/**
 * How Helix runs the tasks of one job.
 *
 * @param minionTag the tag of the minions that may run them
 * @param tasksPerMinion how many of them one minion runs at once
 * @param attempts how often a task that fails is tried; Pinot 0.x always tries once
 */
public record HelixJobParameters(
    String minionTag, long timeoutMillis, int tasksPerMinion, int attempts) {}
