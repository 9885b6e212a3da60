package org.apache.pinot.common.evaluator;

import org.apache.pinot.spi.function.FunctionEvaluator;

/** As in Pinot 1.6. */
public class FunctionEvaluatorFactory {
  public static native FunctionEvaluator getExpressionEvaluator(String transformExpression);

  public static native boolean isGroovyExpression(String transformExpression);
}
