package io.lakesync.core.mirror.paths;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the text of a path into its steps. Text that is no path gives an empty result. */
public final class PathParser {
  private static final String TEXT =
      "'(?:[^'\\\\]|''|\\\\\\\\)*+'|\"(?:[^\"\\\\]|\"\"|\\\\\\\\)*+\"";

  /** A regular expression for a name in backticks or in double quotes. */
  public static final String QUOTED_NAME = "`(?:[^`]|``)*+`|\"(?:[^\"]|\"\")*+\"";

  /** A regular expression for a key or an index in brackets. It has no capturing group. */
  public static final String SUBSCRIPT = "\\[\\s*+(?:" + TEXT + "|-?\\d{1,18})\\s*+\\]";

  private static final Pattern STEP =
      Pattern.compile(
          "\\s*+(?:::(?<cast>[^:]++)|:?(?<subscript>%s)|[.:]\\s*+(?<name>%s|[^.:\\[\\]`]++))"
              .formatted(SUBSCRIPT, QUOTED_NAME));
  private static final Pattern VARIANT_GET_STEP =
      Pattern.compile("\\.([^.\\[]+)|\\['([^']*)'\\]|\\[\"([^\"]*)\"\\]|\\[(\\d{1,9})\\]");

  private PathParser() {}

  /** Parses a path that starts with a column's name, such as {@code payload:items[0]['a.b']}. */
  public static Optional<List<PathStep>> parse(String path) {
    return parseSteps("." + path.strip());
  }

  /** Parses the path that {@code variant_get} takes, such as {@code $.items[0]}. */
  public static Optional<List<PathStep>> parseVariantGetPath(String path) {
    List<PathStep> steps = new ArrayList<>();
    Matcher step = VARIANT_GET_STEP.matcher(path);
    for (int at = 1; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        return Optional.empty();
      }
      for (int group = 1; group <= step.groupCount(); group++) {
        String text = step.group(group);
        if (text != null) {
          steps.add(
              group == step.groupCount()
                  ? new PathStep.Index(Long.parseLong(text))
                  : new PathStep.Key(text));
        }
      }
    }
    return path.startsWith("$") ? Optional.of(steps) : Optional.empty();
  }

  /** Parses the steps that follow a column's name. */
  static Optional<List<PathStep>> parseSteps(String text) {
    List<PathStep> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    for (int at = 0; at < text.length(); at = step.end()) {
      Optional<PathStep> next =
          step.region(at, text.length()).lookingAt() ? step(step) : Optional.empty();
      if (next.isEmpty()) {
        return Optional.empty();
      }
      steps.add(next.get());
    }
    return Optional.of(steps);
  }

  private static Optional<PathStep> step(Matcher step) {
    String name = step.group("name");
    if (name != null) {
      return Optional.of(
          new PathStep.Key(name.matches(QUOTED_NAME) ? unquoted(name) : name.strip()));
    }
    String subscript = step.group("subscript");
    if (subscript == null) {
      return SparkTypeNameParser.parse(step.group("cast")).map(PathStep.Cast::new);
    }
    String inside = subscript.substring(1, subscript.length() - 1).strip();
    return Optional.of(
        inside.startsWith("'") || inside.startsWith("\"")
            ? new PathStep.Key(unquoted(inside).replace("\\\\", "\\"))
            : new PathStep.Index(Long.parseLong(inside)));
  }

  private static String unquoted(String quoted) {
    String quote = quoted.substring(0, 1);
    return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
  }
}
