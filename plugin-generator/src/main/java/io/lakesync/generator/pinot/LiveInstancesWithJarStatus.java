package io.lakesync.generator.pinot;

import io.lakesync.pinot.state.PluginPresence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixProperty;
import org.apache.helix.PropertyKey;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.model.LiveInstance;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.utils.CommonConstants;

/** The controllers and minions that are alive and enabled, and whether each has the plugin jar. */
public record LiveInstancesWithJarStatus(List<Member> members) {
  /** One instance. */
  public record Member(
      String name, PluginPresence.Role role, List<String> tags, boolean lacksJar) {}

  public static LiveInstancesWithJarStatus read(PinotHelixResourceManager pinot) {
    HelixDataAccessor data = pinot.getHelixZkManager().getHelixDataAccessor();
    MissingPluginJarCheck jars = MissingPluginJarCheck.read(pinot);
    List<String> names =
        pinot.getOnlineInstanceList().stream()
            .filter(name -> isMinion(name) || isController(name))
            .sorted()
            .toList();
    List<LiveInstance> lives = each(data, names, data.keyBuilder()::liveInstance);
    List<InstanceConfig> configs = each(data, names, data.keyBuilder()::instanceConfig);
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      LiveInstance live = lives.get(i);
      InstanceConfig config = configs.get(i);
      if (live != null && config != null && config.getInstanceEnabled()) {
        PluginPresence.Role role =
            isMinion(names.get(i)) ? PluginPresence.Role.MINION : PluginPresence.Role.CONTROLLER;
        members.add(new Member(names.get(i), role, config.getTags(), jars.lacksJar(role, live)));
      }
    }
    return new LiveInstancesWithJarStatus(members);
  }

  public List<Member> controllers() {
    return members.stream()
        .filter(member -> member.role() == PluginPresence.Role.CONTROLLER)
        .toList();
  }

  public List<Member> minions(String tag) {
    return members.stream()
        .filter(
            member -> member.role() == PluginPresence.Role.MINION && member.tags().contains(tag))
        .toList();
  }

  private static boolean isMinion(String name) {
    return name.startsWith(CommonConstants.Helix.PREFIX_OF_MINION_INSTANCE);
  }

  private static boolean isController(String name) {
    return name.startsWith(CommonConstants.Helix.PREFIX_OF_CONTROLLER_INSTANCE);
  }

  private static <T extends HelixProperty> List<T> each(
      HelixDataAccessor data, List<String> names, Function<String, PropertyKey> key) {
    return data.getProperty(names.stream().map(key).toList(), true);
  }
}
