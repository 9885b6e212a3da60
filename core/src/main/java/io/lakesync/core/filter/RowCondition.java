package io.lakesync.core.filter;

import io.lakesync.core.filter.ValuePredicate.Passing;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a row meets or does not meet, with no third value. Two that are spelled alike by {@code
 * toString} choose the same rows.
 */
sealed interface RowCondition {
  /** The rows that meet it, of a batch of the filter's columns. */
  BitSet rows(Batch batch);

  /** The simplest condition that chooses the same rows from a slice with these bounds. */
  RowCondition given(List<Bounds> bounds);

  static RowCondition not(RowCondition condition) {
    if (condition instanceof Fixed fixed) {
      return Fixed.of(fixed == Fixed.NEVER);
    }
    return condition instanceof Not not ? not.condition() : new Not(condition);
  }

  static RowCondition and(RowCondition left, RowCondition right) {
    if (left == Fixed.NEVER || right == Fixed.ALWAYS) {
      return left;
    }
    if (left.equals(not(right))) {
      return Fixed.NEVER;
    }
    return right == Fixed.NEVER || left == Fixed.ALWAYS ? right : new And(left, right);
  }

  static RowCondition or(RowCondition left, RowCondition right) {
    return not(and(not(left), not(right)));
  }

  enum Fixed implements RowCondition {
    NEVER,
    ALWAYS;

    static Fixed of(boolean met) {
      return met ? ALWAYS : NEVER;
    }

    @Override
    public BitSet rows(Batch batch) {
      BitSet rows = new BitSet();
      rows.set(0, batch.rows(), this == ALWAYS);
      return rows;
    }

    @Override
    public RowCondition given(List<Bounds> bounds) {
      return this;
    }
  }

  record Not(RowCondition condition) implements RowCondition {
    @Override
    public BitSet rows(Batch batch) {
      BitSet rows = condition.rows(batch);
      rows.flip(0, batch.rows());
      return rows;
    }

    @Override
    public RowCondition given(List<Bounds> bounds) {
      return not(condition.given(bounds));
    }
  }

  record And(RowCondition left, RowCondition right) implements RowCondition {
    @Override
    public BitSet rows(Batch batch) {
      BitSet rows = left.rows(batch);
      if (!rows.isEmpty()) {
        rows.and(right.rows(batch));
      }
      return rows;
    }

    @Override
    public RowCondition given(List<Bounds> bounds) {
      return and(left.given(bounds), right.given(bounds));
    }
  }

  /** The column has a value, which passes the check. */
  record Passes(FilterColumn column, ComparisonType domain, ValuePredicate check)
      implements RowCondition {
    static Passes present(FilterColumn column, ComparisonType domain) {
      return new Passes(column, domain, new ValuePredicate.Present());
    }

    @Override
    public BitSet rows(Batch batch) {
      Vector vector = batch.columns().get(column.position());
      BitSet rows = new BitSet(batch.rows());
      if (vector instanceof Vector.Coded coded) {
        BitSet tried = new BitSet();
        BitSet passed = new BitSet();
        for (int row = 0; row < batch.rows(); row++) {
          int code = coded.codes()[row];
          if (code >= 0 && !tried.get(code)) {
            tried.set(code);
            passed.set(code, passes(column.value(vector, row)));
          }
          rows.set(row, code >= 0 && passed.get(code));
        }
      } else {
        for (int row = 0; row < batch.rows(); row++) {
          rows.set(row, passes(column.value(vector, row)));
        }
      }
      return rows;
    }

    @Override
    public RowCondition given(List<Bounds> ofColumns) {
      Bounds bounds = column.bounds(ofColumns);
      return switch (bounds.values() ? passing(bounds.min(), bounds.max()) : Passing.NONE) {
        case NONE -> Fixed.NEVER;
        case SOME -> this;
        case ALL -> bounds.nulls() ? present(column, ComparisonType.AS_IS) : Fixed.ALWAYS;
      };
    }

    private Passing passing(@Nullable Object min, @Nullable Object max) {
      if (min != null && min.equals(max)) {
        return passes(min) ? Passing.ALL : Passing.NONE;
      }
      // Text between two limits need not be between them once it is a date, or unpadded.
      return column.kind() == Kind.STRING && domain != ComparisonType.AS_IS
          ? Passing.SOME
          : check.between(domain.convert(min), domain.convert(max));
    }

    private boolean passes(@Nullable Object value) {
      Object converted = domain.convert(value);
      return converted != null && check.passes(converted);
    }
  }

  /** Both columns have a value, and the relation holds between those. */
  record Related(
      FilterColumn left, ComparisonOperator relation, FilterColumn right, ComparisonType domain)
      implements RowCondition {
    @Override
    public BitSet rows(Batch batch) {
      BitSet rows = new BitSet(batch.rows());
      for (int row = 0; row < batch.rows(); row++) {
        Object one = domain.convert(left.value(batch.columns().get(left.position()), row));
        Object other = domain.convert(right.value(batch.columns().get(right.position()), row));
        rows.set(
            row,
            one != null && other != null && relation.holds(ComparisonType.compare(one, other)));
      }
      return rows;
    }

    @Override
    public RowCondition given(List<Bounds> bounds) {
      return this;
    }
  }
}
