package io.lakesync.core.swap.incremental;

import java.util.Optional;

/**
 * Where one table's runs leave a {@link CachedSnapshot} for each other. It may be lost at any time.
 */
public interface TablePlanningCache {
  Optional<CachedSnapshot> get();

  /** Replaces the snapshot, or forgets it. */
  void set(Optional<CachedSnapshot> snapshot);
}
