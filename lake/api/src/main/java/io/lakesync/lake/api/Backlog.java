package io.lakesync.lake.api;

import java.time.Instant;
import java.util.Optional;

/**
 * How far a snapshot is behind a later one.
 *
 * @param commits the number of commits between the two
 * @param since when the first of those commits was made, if the table still records it
 */
public record Backlog(long commits, Optional<Instant> since) {}
