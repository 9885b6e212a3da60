package io.lakesync.cli.mirror;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.CatalogBrowser;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.Location;
import java.util.ServiceLoader;

/** Loads a format's reader, or a catalog's browser, from the class path. */
final class FormatAndCatalogServiceLoader {
  private FormatAndCatalogServiceLoader() {}

  static LakeFormat reader(TaskType type) {
    return ServiceLoader.load(LakeFormat.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(format -> format.name().equals(type.format()))
        .findAny()
        .orElseThrow();
  }

  static CatalogBrowser browser(Location inCatalog) {
    return ServiceLoader.load(CatalogBrowser.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(browser -> browser.browses(inCatalog.catalogType().orElseThrow()))
        .findAny()
        .orElseThrow();
  }
}
