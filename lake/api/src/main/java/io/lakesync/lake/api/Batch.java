package io.lakesync.lake.api;

import java.util.List;

/**
 * Some rows of a slice, without the deleted ones, as one vector for each column. The receiver may
 * keep a batch, since a reader never reuses its arrays.
 */
public record Batch(int rows, List<Vector> columns) {}
