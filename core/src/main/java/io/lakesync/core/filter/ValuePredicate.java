package io.lakesync.core.filter;

import io.lakesync.core.Hashes;
import java.util.NavigableSet;
import java.util.PrimitiveIterator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A test of one non-null value: a comparison with a constant, IN or LIKE. The names of these
 * records and of their components enter slice ids; see {@link PrunableRowCondition}.
 */
sealed interface ValuePredicate {
  /** How many of the values in a range pass. */
  enum Match {
    NONE,
    SOME,
    ALL
  }

  boolean passes(Object value);

  /** Tests a range of values, both ends included. A null end is unbounded. */
  Match matchInRange(@Nullable Object min, @Nullable Object max);

  /** IS NOT NULL: every non-null value passes. */
  record Present() implements ValuePredicate {
    @Override
    public boolean passes(Object value) {
      return true;
    }

    @Override
    public Match matchInRange(@Nullable Object min, @Nullable Object max) {
      return Match.ALL;
    }
  }

  /** A comparison with a constant. */
  record Compared(ComparisonOperator relation, Object constant) implements ValuePredicate {
    @Override
    public boolean passes(Object value) {
      return relation.holds(ComparisonType.compare(value, constant));
    }

    @Override
    public Match matchInRange(@Nullable Object min, @Nullable Object max) {
      int least = min == null ? -1 : Integer.signum(ComparisonType.compare(min, constant));
      int most = max == null ? 1 : Integer.signum(ComparisonType.compare(max, constant));
      long matching = IntStream.rangeClosed(least, most).filter(relation::holds).count();
      return matching == 0 ? Match.NONE : matching > most - least ? Match.ALL : Match.SOME;
    }
  }

  /**
   * IN, with the constants ordered by {@link ComparisonType#compare}. Its {@code toString} enters
   * slice ids, and prints the constants' hash because the list can be long.
   */
  record OneOf(NavigableSet<Object> constants, String hash) implements ValuePredicate {
    static OneOf of(NavigableSet<Object> constants) {
      return new OneOf(constants, Hashes.of(constants.stream().map(Object::toString).toList()));
    }

    @Override
    public String toString() {
      return "OneOf[" + hash + "]";
    }

    @Override
    public boolean passes(Object value) {
      return constants.contains(value);
    }

    @Override
    public Match matchInRange(@Nullable Object min, @Nullable Object max) {
      Object first = min == null ? constants.first() : constants.ceiling(min);
      return first == null || (max != null && ComparisonType.compare(first, max) > 0)
          ? Match.NONE
          : Match.SOME;
    }
  }

  /**
   * LIKE, compiled to a regular expression.
   *
   * @param prefix the text before the first wildcard, with which every match starts
   */
  record Like(Pattern pattern, String prefix) implements ValuePredicate {
    /** Limits the stack depth, since matching recurses once for each wildcard. */
    private static final int MAX_LENGTH = 1000;

    /**
     * Compiles a LIKE pattern. The text between two % signs becomes an atomic group, because its
     * first occurrence is as good as any. Backtracking would take time exponential in the number of
     * % signs.
     */
    static Like of(String like, int escape) {
      if (like.length() > MAX_LENGTH) {
        throw FilterErrorFactory.of(
            "has a LIKE pattern over the limit of %s characters. Shorten it.", MAX_LENGTH);
      }
      StringBuilder regex = new StringBuilder("(?>");
      StringBuilder prefix = new StringBuilder();
      boolean seenWildcard = false;
      for (PrimitiveIterator.OfInt codePoints = like.codePoints().iterator();
          codePoints.hasNext(); ) {
        int codePoint = codePoints.nextInt();
        if (codePoint != escape && (codePoint == '%' || codePoint == '_')) {
          regex.append(codePoint == '%' ? ")(?>.*?" : ".");
          seenWildcard = true;
        } else {
          String literal =
              Character.toString(codePoint == escape ? escaped(codePoints, escape) : codePoint);
          regex.append(Pattern.quote(literal));
          prefix.append(seenWildcard ? "" : literal);
        }
      }
      return new Like(Pattern.compile(regex + "\\z)", Pattern.DOTALL), prefix.toString());
    }

    private static int escaped(PrimitiveIterator.OfInt codePoints, int escape) {
      int codePoint = codePoints.hasNext() ? codePoints.nextInt() : -1;
      if (codePoint != '%' && codePoint != '_' && codePoint != escape) {
        throw FilterErrorFactory.of(
            "has a LIKE pattern in which %s escapes no wildcard. Double it, or remove it.",
            Character.toString(escape));
      }
      return codePoint;
    }

    @Override
    public boolean passes(Object value) {
      return pattern.matcher((String) value).matches();
    }

    @Override
    public Match matchInRange(@Nullable Object min, @Nullable Object max) {
      boolean before = max != null && ComparisonType.compare(max, prefix) < 0;
      boolean after =
          min instanceof String text
              && ComparisonType.compare(text, prefix) > 0
              && !text.startsWith(prefix);
      return before || after ? Match.NONE : Match.SOME;
    }
  }
}
