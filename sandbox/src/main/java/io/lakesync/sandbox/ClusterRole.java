package io.lakesync.sandbox;

import java.util.Locale;

/** The parts of a Pinot cluster. */
enum ClusterRole {
  ZOOKEEPER,
  CONTROLLER,
  BROKER,
  SERVER,
  MINION;

  static ClusterRole named(String name) {
    for (ClusterRole role : values()) {
      if (role.name().equalsIgnoreCase(name.strip())) {
        return role;
      }
    }
    throw new SandboxStartException(
        "There is no role \"%s\". The roles are zookeeper, controller, broker, server and minion."
            .formatted(name));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
