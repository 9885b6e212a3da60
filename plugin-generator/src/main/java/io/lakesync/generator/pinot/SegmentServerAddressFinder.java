package io.lakesync.generator.pinot;

import static java.util.Objects.requireNonNull;

import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.InstanceConfig;
import org.apache.pinot.common.utils.config.InstanceUtils;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.utils.CommonConstants;

/**
 * Finds the servers that have each of a table's segments online, for a verification to fetch it
 * from.
 */
public final class SegmentServerAddressFinder {
  private final PinotHelixResourceManager pinot;
  private final ExternalView view;
  private final Map<String, String> addresses = new HashMap<>();

  public SegmentServerAddressFinder(PinotHelixResourceManager pinot, String table) {
    this.pinot = pinot;
    this.view =
        Objects.requireNonNullElseGet(
            pinot.getTableExternalView(table), () -> new ExternalView(table));
  }

  /** The address of the admin API of each server that has the segment online, by name. */
  public Map<String, String> of(String segment) {
    Map<String, String> online = new TreeMap<>();
    // A dimension table's servers hold its segment under another name.
    Optional.ofNullable(view.getStateMap(segment))
        .or(() -> Optional.ofNullable(view.getStateMap(DimensionSegmentConventions.SERVED_NAME)))
        .orElse(Map.of())
        .forEach(
            (server, state) -> {
              if (state.equals("ONLINE")) {
                online.put(server, addresses.computeIfAbsent(server, this::address));
              }
            });
    return online;
  }

  /**
   * Prefers HTTPS, since rows travel over this connection. Pinot would choose HTTP where a server
   * offers both.
   */
  private String address(String server) {
    InstanceConfig config = requireNonNull(pinot.getHelixInstanceConfig(server));
    String address = InstanceUtils.getServerAdminEndpoint(config);
    int secure =
        config.getRecord().getIntField(CommonConstants.Helix.Instance.ADMIN_HTTPS_PORT_KEY, -1);
    return secure > 0 ? address.replaceFirst("^http:(.*):\\d+$", "https:$1:" + secure) : address;
  }
}
