package io.lakesync.core.mirror.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads and writes column names with commas between them. A name with a comma, a backquote or outer
 * spaces goes in backquotes, inside which a backquote is doubled.
 */
public final class ColumnNameListCodec {
  private static final Pattern ITEM =
      Pattern.compile("\\G\\s*+(?:`((?:[^`]++|``)*+)`\\s*+|([^,`]*+))(?:,|\\z)");

  private ColumnNameListCodec() {}

  /** Empty if a backquote is out of place. */
  public static Optional<List<String>> parse(String text) {
    List<String> names = new ArrayList<>();
    Matcher item = ITEM.matcher(text);
    for (int end = 0; end < text.length(); end = item.end()) {
      if (!item.find()) {
        return Optional.empty();
      }
      names.add(item.group(1) != null ? item.group(1).replace("``", "`") : item.group(2).strip());
    }
    return Optional.of(names.stream().filter(name -> !name.isEmpty()).toList());
  }

  public static String format(Collection<String> names) {
    return names.stream().map(ColumnNameListCodec::quoted).collect(Collectors.joining(", "));
  }

  private static String quoted(String name) {
    return name.contains(",") || name.contains("`") || !name.equals(name.strip())
        ? "`" + name.replace("`", "``") + "`"
        : name;
  }
}
