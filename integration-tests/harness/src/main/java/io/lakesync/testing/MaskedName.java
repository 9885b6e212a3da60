package io.lakesync.testing;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a masked segment, {@code lakesync_<swap>_<n>_on_<swap>_<n>}, taken apart.
 *
 * @param swap the swap that made the mask
 * @param base the name of the segment whose files it shares
 */
public record MaskedName(String name, String swap, String base) {
  private static final Pattern FORM = Pattern.compile("lakesync_([0-9a-z]+)_\\d+_on_(\\w+)");

  /** The masked ones among these segments. */
  public static List<MaskedName> among(Collection<String> segments) {
    return segments.stream()
        .map(FORM::matcher)
        .filter(Matcher::matches)
        .map(name -> new MaskedName(name.group(), name.group(1), "lakesync_" + name.group(2)))
        .toList();
  }
}
