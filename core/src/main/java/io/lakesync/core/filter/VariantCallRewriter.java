package io.lakesync.core.filter;

import io.lakesync.core.filter.SqlExpression.Call;
import io.lakesync.core.filter.SqlExpression.Literal;
import io.lakesync.core.filter.SqlExpression.Name;
import io.lakesync.core.mirror.paths.PathParser;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.SparkTypeNameParser;
import io.lakesync.core.mirror.paths.VariantCastMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Rewrites {@code variant_get}, {@code try_variant_get} and a column's cast as longer paths. */
final class VariantCallRewriter {
  private VariantCallRewriter() {}

  /** Any other call is returned as it is. */
  static SqlExpression rewrite(Call call) {
    int count = call.operands().size();
    if (!call.operator().matches("(TRY_)?VARIANT_GET")
        || count < 2
        || count > 3
        || !(call.operand(0) instanceof Name variant)) {
      return call;
    }
    String path = text(call, 1);
    Optional<List<PathStep>> steps = PathParser.parseVariantGetPath(path);
    if (steps.isEmpty()) {
      throw FilterErrorFactory.of(
          "has the variant path '%s', which is not valid. Write it like '$.items[0].sku'.", path);
    }
    Name child = extended(variant, steps.get(), VariantCastMode.CAST);
    VariantCastMode mode =
        call.operator().startsWith("TRY_") ? VariantCastMode.TRY_CAST : VariantCastMode.CAST;
    return count == 2 ? child : cast(child, text(call, 2), mode);
  }

  static Name cast(Name variant, String typeName, VariantCastMode mode) {
    PathStep cast =
        SparkTypeNameParser.parse(typeName)
            .map(PathStep.Cast::new)
            .orElseThrow(
                () ->
                    FilterErrorFactory.of(
                        "casts \"%s\" to %s, which is not supported. A variant can be cast to %s.",
                        variant, typeName, SparkTypeNameParser.SUPPORTED));
    return extended(variant, List.of(cast), mode);
  }

  private static Name extended(Name name, List<PathStep> steps, VariantCastMode mode) {
    return new Name(Stream.concat(name.steps().stream(), steps.stream()).toList(), false, mode);
  }

  private static String text(Call call, int operand) {
    if (call.operand(operand) instanceof Literal literal
        && literal.constant().value() instanceof String text) {
      return text;
    }
    throw ConstantEvaluator.unsupported(call);
  }
}
