package org.apache.pinot.controller.helix.core;

import java.util.List;
import org.apache.commons.lang3.tuple.Pair;
import org.jspecify.annotations.Nullable;

/** As in Pinot 1.3 and later. The first method is in every release. */
public abstract class PinotHelixResourceManager {
  public abstract List<String> getInstancesWithTag(String tag);

  public abstract Pair<Integer, String> reloadAllSegments(
      String tableNameWithType, boolean forceDownload, @Nullable String targetInstance);
}
