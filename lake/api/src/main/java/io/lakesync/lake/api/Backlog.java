package io.lakesync.lake.api;

import java.time.Instant;
import java.util.Optional;

/**
 * The commits that came after some snapshot.
 *
 * @param since when the first of them was made, if the table still knows
 */
public record Backlog(long commits, Optional<Instant> since) {}
