package io.lakesync.generator.pinot;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.helix.AccessOption;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;

/** Lists the Pinot tables that are mirrors. */
public final class MirrorTableLister {
  private MirrorTableLister() {}

  /**
   * Those among some of the tables, named with their types, whose configs have an entry of ours.
   */
  public static List<String> mirrors(PinotHelixResourceManager pinot, Predicate<String> among) {
    List<String> tables = pinot.getAllTables().stream().filter(among).sorted().toList();
    List<String> paths = tables.stream().map(TaskEntrySaveTimeAndSecretKeys::path).toList();
    List<ZNRecord> configs =
        pinot.getPropertyStore().get(paths, null, AccessOption.PERSISTENT, true);
    return IntStream.range(0, tables.size())
        .filter(i -> TaskEntrySaveTimeAndSecretKeys.entry(configs.get(i)).isPresent())
        .mapToObj(tables::get)
        .toList();
  }
}
