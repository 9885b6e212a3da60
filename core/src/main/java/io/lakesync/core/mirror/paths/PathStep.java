package io.lakesync.core.mirror.paths;

import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One step of a path as the user wrote it. The type that it is applied to decides what it selects.
 * The text of a step enters recipes' hashes.
 */
public sealed interface PathStep {
  /** A whole path, as messages show it. Its first step names the column. */
  static String text(List<PathStep> steps) {
    return ((Key) steps.get(0)).name()
        + steps.stream().skip(1).map(PathStep::toString).collect(Collectors.joining());
  }

  /** The names in a path, without its indexes and casts. */
  static List<String> keys(List<PathStep> steps) {
    return steps.stream().filter(Key.class::isInstance).map(key -> ((Key) key).name()).toList();
  }

  /** A column, a struct's field, or a key of a map or of a variant's object. */
  record Key(String name) implements PathStep {
    private static final Pattern PLAIN = Pattern.compile("\\w+");

    @Override
    public String toString() {
      return PLAIN.matcher(name).matches()
          ? "." + name
          : "['" + name.replace("\\", "\\\\").replace("'", "''") + "']";
    }
  }

  /** A position in a list or in a variant's array, from 0, or a map's integer key. */
  record Index(long number) implements PathStep {
    @Override
    public String toString() {
      return "[" + number + "]";
    }
  }

  /** A cast of a variant to a static type. */
  record Cast(Type type) implements PathStep {
    @Override
    public String toString() {
      return "::" + type;
    }
  }
}
