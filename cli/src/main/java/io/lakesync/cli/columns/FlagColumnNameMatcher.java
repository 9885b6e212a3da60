package io.lakesync.cli.columns;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.EditDistance;
import io.lakesync.core.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the columns that the names in a flag mean, and remembers the names that mean none. One
 * table's command refuses those, while {@code --all} refuses only a name that no table has.
 */
public final class FlagColumnNameMatcher {
  private record TypedName(String flag, String name) {}

  private final Map<TypedName, List<String>> knownByUnmatched = new LinkedHashMap<>();

  /**
   * The columns with this name, or else with one that differs only in letter case.
   *
   * @param namesOf each name that a column goes by, the one to suggest first
   */
  <T> List<T> findAll(
      String flag, String typed, Collection<T> columns, Function<T, List<String>> namesOf) {
    List<T> exact = matching(typed, columns, namesOf, String::equals);
    List<T> found =
        exact.isEmpty() ? matching(typed, columns, namesOf, String::equalsIgnoreCase) : exact;
    if (found.isEmpty()) {
      List<String> known = columns.stream().flatMap(c -> namesOf.apply(c).stream()).toList();
      knownByUnmatched.put(new TypedName(flag, typed), known);
    }
    return found;
  }

  /** Like {@link #findAll}, but refuses a name that could mean several columns. */
  <T> Optional<T> findOne(
      String flag, String typed, Collection<T> columns, Function<T, List<String>> namesOf) {
    List<T> found = findAll(flag, typed, columns, namesOf);
    List<String> names = found.stream().map(column -> namesOf.apply(column).get(0)).toList();
    if (found.size() > 1 && !names.contains(typed)) {
      throw new Refusal(
          "%s names \"%s\", which could mean %s. Type one of them exactly."
              .formatted(flag, typed, AbbreviatedNameList.of(names)));
    }
    return found.stream().skip(Math.max(0, names.indexOf(typed))).findFirst();
  }

  /** Refuses the names that none of these matchers, one for each table, has found. */
  public static void refuseUnmatchedByAll(List<FlagColumnNameMatcher> matchers) {
    Map<TypedName, List<String>> unmatched = new LinkedHashMap<>();
    for (FlagColumnNameMatcher matcher : matchers) {
      matcher.knownByUnmatched.forEach(
          (name, known) -> {
            if (matchers.stream().allMatch(other -> other.knownByUnmatched.containsKey(name))) {
              unmatched.computeIfAbsent(name, first -> new ArrayList<>()).addAll(known);
            }
          });
    }
    if (!unmatched.isEmpty()) {
      throw new Refusal(
          unmatched.entrySet().stream()
              .map(entry -> error(entry.getKey(), entry.getValue()))
              .collect(Collectors.joining(" ")));
    }
  }

  private static <T> List<T> matching(
      String typed,
      Collection<T> columns,
      Function<T, List<String>> namesOf,
      BiPredicate<String, String> same) {
    return columns.stream()
        .filter(column -> namesOf.apply(column).stream().anyMatch(name -> same.test(name, typed)))
        .toList();
  }

  private static String error(TypedName typed, List<String> known) {
    String lower = typed.name().toLowerCase(Locale.ROOT);
    String suggestion =
        known.stream()
            .min(
                Comparator.comparingInt(
                    name -> EditDistance.between(lower, name.toLowerCase(Locale.ROOT))))
            .map(" The nearest is \"%s\"."::formatted)
            .orElse("");
    String nested =
        typed.name().contains(".") ? " A field has a column only with --flatten or --unnest." : "";
    return "%s names \"%s\", but the mirror would have no such column.%s%s"
        .formatted(typed.flag(), typed.name(), suggestion, nested);
  }
}
