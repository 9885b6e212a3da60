package io.lakesync.core.filter;

import io.lakesync.core.Hashes;
import java.util.NavigableSet;
import java.util.PrimitiveIterator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A test of one value that is not null. */
sealed interface ValuePredicate {
  /** How many of some values pass. */
  enum Passing {
    NONE,
    SOME,
    ALL
  }

  boolean passes(Object value);

  /** For the values from one limit to the other. A null is no limit. */
  Passing between(@Nullable Object min, @Nullable Object max);

  /** Any value passes. */
  record Present() implements ValuePredicate {
    @Override
    public boolean passes(Object value) {
      return true;
    }

    @Override
    public Passing between(@Nullable Object min, @Nullable Object max) {
      return Passing.ALL;
    }
  }

  record Compared(ComparisonOperator relation, Object constant) implements ValuePredicate {
    @Override
    public boolean passes(Object value) {
      return relation.holds(ComparisonType.compare(value, constant));
    }

    @Override
    public Passing between(@Nullable Object min, @Nullable Object max) {
      int least = min == null ? -1 : Integer.signum(ComparisonType.compare(min, constant));
      int most = max == null ? 1 : Integer.signum(ComparisonType.compare(max, constant));
      long passing = IntStream.rangeClosed(least, most).filter(relation::holds).count();
      return passing == 0 ? Passing.NONE : passing > most - least ? Passing.ALL : Passing.SOME;
    }
  }

  /**
   * The constants are ordered by {@link ComparisonType#compare}. Their hash spells them, since a
   * slice's id is made from that spelling, and a list can be long.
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
    public Passing between(@Nullable Object min, @Nullable Object max) {
      Object first = min == null ? constants.first() : constants.ceiling(min);
      return first == null || (max != null && ComparisonType.compare(first, max) > 0)
          ? Passing.NONE
          : Passing.SOME;
    }
  }

  /** Every match starts with the prefix. */
  record Like(Pattern pattern, String prefix) implements ValuePredicate {
    /** Matching recurses once for each wildcard. */
    private static final int MAX_LENGTH = 1000;

    /**
     * What lies between two % may match at its first place, so each is an atomic group. Trying its
     * other places too would take the value's length to the power of their number.
     */
    static Like of(String like, int escape) {
      if (like.length() > MAX_LENGTH) {
        throw FilterRefusal.of(
            "has a LIKE pattern over the limit of %s characters. Shorten it.", MAX_LENGTH);
      }
      StringBuilder regex = new StringBuilder("(?>");
      StringBuilder prefix = new StringBuilder();
      boolean wild = false;
      for (PrimitiveIterator.OfInt letters = like.codePoints().iterator(); letters.hasNext(); ) {
        int letter = letters.nextInt();
        if (letter != escape && (letter == '%' || letter == '_')) {
          regex.append(letter == '%' ? ")(?>.*?" : ".");
          wild = true;
        } else {
          String plain = Character.toString(letter == escape ? escaped(letters, escape) : letter);
          regex.append(Pattern.quote(plain));
          prefix.append(wild ? "" : plain);
        }
      }
      return new Like(Pattern.compile(regex + "\\z)", Pattern.DOTALL), prefix.toString());
    }

    private static int escaped(PrimitiveIterator.OfInt letters, int escape) {
      int letter = letters.hasNext() ? letters.nextInt() : -1;
      if (letter != '%' && letter != '_' && letter != escape) {
        throw FilterRefusal.of(
            "has a LIKE pattern in which %s escapes no wildcard. Double it, or remove it.",
            Character.toString(escape));
      }
      return letter;
    }

    @Override
    public boolean passes(Object value) {
      return pattern.matcher((String) value).matches();
    }

    @Override
    public Passing between(@Nullable Object min, @Nullable Object max) {
      boolean before = max != null && ComparisonType.compare(max, prefix) < 0;
      boolean after =
          min instanceof String text
              && ComparisonType.compare(text, prefix) > 0
              && !text.startsWith(prefix);
      return before || after ? Passing.NONE : Passing.SOME;
    }
  }
}
