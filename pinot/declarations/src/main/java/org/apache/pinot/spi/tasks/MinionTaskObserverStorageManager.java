package org.apache.pinot.spi.tasks;

/** Where a 1.x minion keeps its tasks' progress. */
public interface MinionTaskObserverStorageManager {}
