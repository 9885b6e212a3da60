package io.lakesync.generator.pinot;

import io.lakesync.pinot.state.PluginPresence;
import java.time.Duration;
import org.apache.helix.model.LiveInstance;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;

/**
 * Finds out whether a live controller or minion lacks the plugin jar.
 *
 * @param settled an instance that joined before this time has had long enough to show the jar
 */
record MissingPluginJarCheck(PluginPresence presence, long settled) {
  /** How long after it joins an instance has to show its {@link PluginPresence}. */
  private static final Duration SETTLING = Duration.ofSeconds(6);

  static MissingPluginJarCheck read(PinotHelixResourceManager pinot) {
    long settled = System.currentTimeMillis() - SETTLING.toMillis();
    return new MissingPluginJarCheck(PluginPresence.read(pinot.getPropertyStore()), settled);
  }

  boolean lacksJar(PluginPresence.Role role, LiveInstance live) {
    return !presence.has(role, live) && live.getRecord().getCreationTime() < settled;
  }
}
