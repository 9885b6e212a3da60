package io.lakesync.core.filter;

import io.lakesync.core.filter.ValuePredicate.Match;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a row that is true or false, never null.
 *
 * <p>Conditions with the same {@code toString} keep the same rows, and that text is hashed into the
 * ids of slices. So renaming a record, component or enum constant that it prints would rebuild the
 * segments at the edge of every moving window.
 */
sealed interface PrunableRowCondition {
  /**
   * Those of the candidate rows that meet the condition. No other row is read, so one side of an
   * AND or OR can guard the other against a variant's value that it cannot cast.
   *
   * @param batch a batch of the filter's columns
   */
  BitSet rows(Batch batch, BitSet candidates);

  /** Simplifies the condition for a slice whose columns have these min/max statistics. */
  PrunableRowCondition simplify(List<Bounds> bounds);

  static PrunableRowCondition not(PrunableRowCondition condition) {
    if (condition instanceof Fixed fixed) {
      return Fixed.of(fixed == Fixed.NEVER);
    }
    return condition instanceof Not not ? not.condition() : new Not(condition);
  }

  static PrunableRowCondition and(PrunableRowCondition left, PrunableRowCondition right) {
    if (left == Fixed.NEVER || right == Fixed.ALWAYS) {
      return left;
    }
    if (left.equals(not(right))) {
      return Fixed.NEVER;
    }
    return right == Fixed.NEVER || left == Fixed.ALWAYS ? right : new And(left, right);
  }

  static PrunableRowCondition or(PrunableRowCondition left, PrunableRowCondition right) {
    return not(and(not(left), not(right)));
  }

  /** A condition that is the same for every row. */
  enum Fixed implements PrunableRowCondition {
    NEVER,
    ALWAYS;

    static Fixed of(boolean met) {
      return met ? ALWAYS : NEVER;
    }

    @Override
    public BitSet rows(Batch batch, BitSet candidates) {
      return this == ALWAYS ? (BitSet) candidates.clone() : new BitSet();
    }

    @Override
    public PrunableRowCondition simplify(List<Bounds> bounds) {
      return this;
    }
  }

  record Not(PrunableRowCondition condition) implements PrunableRowCondition {
    @Override
    public BitSet rows(Batch batch, BitSet candidates) {
      BitSet rows = condition.rows(batch, candidates);
      rows.xor(candidates);
      return rows;
    }

    @Override
    public PrunableRowCondition simplify(List<Bounds> bounds) {
      return not(condition.simplify(bounds));
    }
  }

  record And(PrunableRowCondition left, PrunableRowCondition right)
      implements PrunableRowCondition {
    @Override
    public BitSet rows(Batch batch, BitSet candidates) {
      return right.rows(batch, left.rows(batch, candidates));
    }

    @Override
    public PrunableRowCondition simplify(List<Bounds> bounds) {
      return and(left.simplify(bounds), right.simplify(bounds));
    }
  }

  /**
   * The column is not null, and its value, converted to the comparison type, passes the predicate.
   */
  record Passes(FilterColumn column, ComparisonType domain, ValuePredicate check)
      implements PrunableRowCondition {
    static Passes present(FilterColumn column, ComparisonType domain) {
      return new Passes(column, domain, new ValuePredicate.Present());
    }

    @Override
    public BitSet rows(Batch batch, BitSet candidates) {
      Vector vector = batch.columns().get(column.position());
      BitSet rows = new BitSet(batch.rows());
      if (vector instanceof Vector.Coded coded) {
        BitSet testedCodes = new BitSet();
        BitSet passingCodes = new BitSet();
        for (int row = candidates.nextSetBit(0); row >= 0; row = candidates.nextSetBit(row + 1)) {
          int code = coded.codes()[row];
          if (code >= 0 && !testedCodes.get(code)) {
            testedCodes.set(code);
            passingCodes.set(code, passes(column.value(vector, row)));
          }
          rows.set(row, code >= 0 && passingCodes.get(code));
        }
      } else {
        for (int row = candidates.nextSetBit(0); row >= 0; row = candidates.nextSetBit(row + 1)) {
          rows.set(row, passes(column.value(vector, row)));
        }
      }
      return rows;
    }

    @Override
    public PrunableRowCondition simplify(List<Bounds> columnBounds) {
      Bounds bounds = column.bounds(columnBounds);
      return switch (bounds.values() ? match(bounds.min(), bounds.max()) : Match.NONE) {
        case NONE -> Fixed.NEVER;
        case SOME -> this;
        case ALL -> bounds.nulls() ? present(column, ComparisonType.AS_IS) : Fixed.ALWAYS;
      };
    }

    private Match match(@Nullable Object min, @Nullable Object max) {
      if (min != null && min.equals(max)) {
        return passes(min) ? Match.ALL : Match.NONE;
      }
      // Bounds on text no longer hold once the text is parsed as a date, or loses its padding.
      return column.kind() == Kind.STRING && domain != ComparisonType.AS_IS
          ? Match.SOME
          : check.matchInRange(domain.convert(min), domain.convert(max));
    }

    private boolean passes(@Nullable Object value) {
      Object converted = domain.convert(value);
      return converted != null && check.passes(converted);
    }
  }

  /** Neither column is null, and the comparison between them holds. */
  record Related(
      FilterColumn left, ComparisonOperator relation, FilterColumn right, ComparisonType domain)
      implements PrunableRowCondition {
    @Override
    public BitSet rows(Batch batch, BitSet candidates) {
      BitSet rows = new BitSet(batch.rows());
      for (int row = candidates.nextSetBit(0); row >= 0; row = candidates.nextSetBit(row + 1)) {
        Object one = domain.convert(left.value(batch.columns().get(left.position()), row));
        Object other = domain.convert(right.value(batch.columns().get(right.position()), row));
        rows.set(
            row,
            one != null && other != null && relation.holds(ComparisonType.compare(one, other)));
      }
      return rows;
    }

    @Override
    public PrunableRowCondition simplify(List<Bounds> bounds) {
      return this;
    }
  }
}
