package io.lakesync.generator.pinot;

import io.lakesync.core.Refusal;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.common.utils.SegmentUtils;
import org.apache.pinot.controller.ControllerConf;
import org.apache.pinot.controller.api.access.AccessControl;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.controller.helix.core.minion.generator.PinotTaskGenerator;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** The controller's calls that differ between Pinot versions. */
public final class ControllerVersions {
  private static final boolean READS_MINION_TAGS =
      Arrays.stream(PinotTaskGenerator.class.getMethods())
          .anyMatch(method -> method.getName().equals("getMinionInstanceTag"));

  /** Told apart from the class that reads the header, so that its absence cannot pass for 0.11. */
  private static final boolean HAS_DATABASES =
      Arrays.stream(CommonConstants.class.getFields())
          .anyMatch(field -> field.getName().equals("DATABASE"));

  private ControllerVersions() {}

  /** Whether servers ignore a segment's record of nulls unless the table asks for null handling. */
  public static boolean nullsNeedTableSetting() {
    String since1x =
        "org/apache/pinot/segment/local/segment/index/nullvalue/NullValueIndexType.class";
    return PinotTaskGenerator.class.getClassLoader().getResource(since1x) != null;
  }

  /**
   * The table, without its type, that a request names. It is exactly the one that Pinot's access
   * control has checked: with the {@code database} header where Pinot reads that, and else without.
   */
  public static String requestedTable(String name, HttpHeaders headers) {
    if (!HAS_DATABASES) {
      return TableNameBuilder.extractRawTableName(name);
    }
    try {
      Method qualify =
          Class.forName("org.apache.pinot.common.utils.DatabaseUtils")
              .getMethod("translateTableName", String.class, HttpHeaders.class);
      return TableNameBuilder.extractRawTableName((String) qualify.invoke(null, name, headers));
    } catch (InvocationTargetException e) {
      throw new Refusal(e.getTargetException().getMessage() + ". Correct the name.", e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Pinot has no translateTableName", e);
    }
  }

  /** Whether the fine-grained access control of Pinot 1.x, if any, allows an action on a table. */
  public static boolean allows(
      AccessControl access, HttpHeaders headers, String table, String action) {
    return allows(AccessControl.class, access, headers, table, action);
  }

  /** Throws unless the interface is that of Pinot 0.x, or can be asked as that of 1.x. */
  static boolean allows(
      Class<?> api, Object access, HttpHeaders headers, String table, String action) {
    boolean before1x =
        api.getInterfaces().length == 0
            && Arrays.stream(api.getMethods()).anyMatch(m -> m.getName().equals("hasDataAccess"));
    if (before1x) {
      return true;
    }
    try {
      Class<?> targets = Class.forName("org.apache.pinot.core.auth.TargetType");
      return (Boolean)
          api.getMethod("hasAccess", HttpHeaders.class, targets, String.class, String.class)
              .invoke(access, headers, targets.getField("TABLE").get(null), table, action);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Pinot's access control did not answer", e);
    }
  }

  /**
   * Whether Pinot would queue a generator's tasks for the minions with this tag. 0.11 sends all to
   * untagged minions, and 1.x drops them while no minion has the tag.
   */
  public static boolean queuesFor(PinotHelixResourceManager pinot, String minionTag) {
    return READS_MINION_TAGS
        ? !pinot.getInstancesWithTag(minionTag).isEmpty()
        : minionTag.equals(CommonConstants.Helix.UNTAGGED_MINION_INSTANCE);
  }

  /** The controller's switch. No version shows a task generator its settings. */
  public static boolean allowsIngestionGroovy(ClusterInfoAccessor cluster) {
    try {
      Field settings = ClusterInfoAccessor.class.getDeclaredField("_controllerConf");
      settings.setAccessible(true);
      return !((ControllerConf) settings.get(cluster)).isDisableIngestionGroovy();
    } catch (ReflectiveOperationException keptElsewhere) {
      return false;
    }
  }

  /** Whether assignment by partition finds servers for such a segment, rather than reject it. */
  public static boolean assignsSegmentsOfSeveralPartitions() {
    return Arrays.stream(SegmentUtils.class.getMethods())
        .anyMatch(method -> method.getName().equals("getSegmentPartitionIdOrDefault"));
  }

  /** Has a table's segments reloaded. Later versions also ask for the server; null means all. */
  public static void reloadSegments(PinotHelixResourceManager pinot, String table) {
    Method reload =
        Arrays.stream(PinotHelixResourceManager.class.getMethods())
            .filter(method -> method.getName().equals("reloadAllSegments"))
            .findAny()
            .orElseThrow();
    Object[] arguments = {table, false};
    try {
      reload.invoke(pinot, Arrays.copyOf(arguments, reload.getParameterCount()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Pinot did not reload the segments of " + table, e);
    }
  }

  /** Submits one job. Later versions also ask for the number of attempts. */
  public static void submit(
      PinotHelixTaskResourceManager queue,
      List<PinotTaskConfig> tasks,
      String minionTag,
      long timeoutMillis,
      int perMinion,
      int attempts) {
    Method submit =
        Arrays.stream(PinotHelixTaskResourceManager.class.getMethods())
            .filter(method -> method.getName().equals("submitTask"))
            .filter(method -> method.getParameterTypes()[0] == List.class)
            .filter(method -> method.getParameterTypes()[1] == String.class)
            .findAny()
            .orElseThrow();
    Object[] arguments = {tasks, minionTag, timeoutMillis, perMinion, attempts};
    try {
      submit.invoke(queue, Arrays.copyOf(arguments, submit.getParameterCount()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Pinot did not take the tasks", e);
    }
  }
}
