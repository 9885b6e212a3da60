package io.lakesync.generator.mask;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.generator.pinot.LogicalTable;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.state.MaskingServerNodes;
import io.lakesync.pinot.table.FieldConfigEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.model.IdealState;
import org.apache.helix.model.LiveInstance;
import org.apache.pinot.common.utils.config.TagNameUtils;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;

/** Decides whether a mirror uses masks, by its config and by its servers. */
public final class MaskEligibilityCheck {
  private static final int SERVERS_SHOWN = 3;

  /**
   * These answer row by row, so that a mask applies. A vector index, for one, picks the nearest.
   */
  private static final Set<String> HONOUR_MASKS =
      Set.of(
          "bloom",
          "dictionary",
          "forward",
          "fst",
          "h3",
          "ifst",
          "inverted",
          "json",
          "null",
          "range",
          "sorted",
          "text",
          "timestamp");

  private MaskEligibilityCheck() {}

  /** What the table config alone says. */
  public static MaskChoice byConfig(MirrorSettings settings, JsonObject table) {
    if (!settings.masks()) {
      return MaskChoice.off("lakesync.masks is false");
    }
    JsonObject complexTypes = table.child("ingestionConfig").child("complexTypeConfig");
    if (complexTypes.fields().get("fieldsToUnnest") instanceof List<?> lists && !lists.isEmpty()) {
      return MaskChoice.off(
          "the table has fieldsToUnnest, so its rows are not the source's one for one");
    }
    if (!table.child("segmentsConfig").text("peerSegmentDownloadScheme").isEmpty()) {
      return MaskChoice.off(
          "the table has a peerSegmentDownloadScheme, by which a server without masks could get a"
              + " masked segment's files");
    }
    JsonObject indexing = table.child("tableIndexConfig");
    if (indexing.isTrue("enableDefaultStarTree")
        || !indexing.children("starTreeIndexConfigs").isEmpty()) {
      return MaskChoice.off("the table has a star-tree index, which cannot leave out masked rows");
    }
    for (FieldConfigEntry field : FieldConfigEntry.of(table)) {
      for (String kind : field.kinds()) {
        if (!HONOUR_MASKS.contains(kind)) {
          return MaskChoice.off(
              "\"%s\" has an index (%s) that cannot leave out masked rows"
                  .formatted(field.column(), kind));
        }
      }
    }
    return MaskChoice.ON;
  }

  /**
   * What the table's servers allow: those that have its segments, and the live ones of its tenant.
   * One that is down counts as it was when it last joined.
   */
  public static MaskChoice byServers(PinotHelixResourceManager pinot, TableConfig table) {
    if (PinotAdapter.current().prunesLogicalTablesAsOne()
        && !LogicalTable.over(pinot.getPropertyStore(), table.getTableName()).isEmpty()) {
      return MaskChoice.off(
          "the table is part of a logical table, where this Pinot counts masked rows toward a"
              + " LIMIT");
    }
    HelixDataAccessor helix = pinot.getHelixZkManager().getHelixDataAccessor();
    Set<String> servers =
        new TreeSet<>(
            pinot.getInstancesWithTag(
                TagNameUtils.extractOfflineServerTag(table.getTenantConfig())));
    servers.retainAll(Set.copyOf(pinot.getOnlineInstanceList()));
    IdealState ideal = pinot.getTableIdealState(table.getTableName());
    if (ideal != null) {
      ideal.getRecord().getMapFields().values().forEach(states -> servers.addAll(states.keySet()));
    }
    if (servers.isEmpty()) {
      return MaskChoice.off("the table has no server");
    }
    MaskingServerNodes nodes = new MaskingServerNodes(pinot.getPropertyStore());
    List<String> stock = new ArrayList<>();
    for (String server : servers) {
      // Read first, since a server announces a session before it goes live in it.
      LiveInstance live = helix.getProperty(helix.keyBuilder().liveInstance(server));
      Optional<MaskingServerNodes.Announcement> announced =
          nodes.get(server).filter(last -> live == null || isCurrent(last, live, nodes));
      if (announced.isEmpty()) {
        stock.add(server);
      } else if (!announced.get().obstacle().isEmpty()) {
        return MaskChoice.off(server + " " + announced.get().obstacle());
      }
    }
    if (stock.isEmpty()) {
      return MaskChoice.ON;
    }
    return MaskChoice.off(
        PinotAdapter.current().serversCanMask()
            ? "LakeSync's server plugin is not set up on "
                + AbbreviatedNameList.of(stock, SERVERS_SHOWN)
            : "this Pinot is too old for LakeSync's server plugin");
  }

  /** A server that has just announced a later session is about to replace its live instance. */
  private static boolean isCurrent(
      MaskingServerNodes.Announcement last, LiveInstance live, MaskingServerNodes nodes) {
    return last.session().equals(live.getEphemeralOwner())
        || nodes.announcedAt(live.getInstanceName()) > live.getRecord().getCreationTime();
  }
}
