package io.lakesync.core.plan;

import java.util.Set;

/**
 * The segments that a plan keeps without being told their slices or provenance, since nothing has
 * changed that could affect them.
 *
 * @param sourceBytes the size of their slices
 */
public record UnreadSegments(Set<String> names, long sourceBytes) {
  public static final UnreadSegments NONE = new UnreadSegments(Set.of(), 0);
}
