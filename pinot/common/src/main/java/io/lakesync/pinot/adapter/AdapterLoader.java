package io.lakesync.pinot.adapter;

import io.lakesync.core.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Loads the running release's adapter once. It goes by name, since the adapters are built later.
 */
final class AdapterLoader {
  private static volatile @Nullable PinotAdapter loaded;

  private AdapterLoader() {}

  static PinotAdapter load() {
    PinotAdapter adapter = loaded;
    if (adapter == null) {
      PinotRelease release = PinotRelease.running();
      try {
        adapter =
            Class.forName(release.adapterClass())
                .asSubclass(PinotAdapter.class)
                .getConstructor()
                .newInstance();
      } catch (ReflectiveOperationException | LinkageError e) {
        throw new Refusal(release.explainMismatch(e), e);
      }
      loaded = adapter;
    }
    return adapter;
  }
}
