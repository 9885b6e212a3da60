package io.lakesync.cli.text;

import io.lakesync.cli.units.QuantityFormatter;
import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.wire.status.MirrorHealth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The labelled lines about masks in {@code status} and {@code plan}. Each method gives one or none.
 */
final class MaskFormatter {
  private MaskFormatter() {}

  static List<List<String>> choice(@Nullable MaskChoice choice) {
    if (choice == null) {
      return List.of();
    }
    String way = choice.on() ? "on" : "off, so deletes rebuild segments";
    return List.of(List.of("Masks", way + ", because " + choice.reason()));
  }

  static List<List<String>> maskedRows(MirrorHealth.Masks masks, long now) {
    if (masks.segments() == 0) {
      return List.of();
    }
    String counts =
        QuantityFormatter.count(masks.rows(), "row")
            + " in "
            + QuantityFormatter.count(masks.segments(), "segment");
    return List.of(List.of("Masked", counts + deadline(masks.eraseBy(), now)));
  }

  private static String deadline(@Nullable Long eraseBy, long now) {
    if (eraseBy == null) {
      return "";
    }
    return eraseBy > now
        ? "; the oldest must be erased within " + QuantityFormatter.time(eraseBy - now)
        : "; the oldest had to be erased " + QuantityFormatter.time(now - eraseBy) + " ago";
  }
}
