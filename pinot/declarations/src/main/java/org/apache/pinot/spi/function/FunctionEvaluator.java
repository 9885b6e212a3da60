package org.apache.pinot.spi.function;

import java.util.List;
import org.apache.pinot.spi.data.readers.GenericRow;

/** As in Pinot 1.6. */
public interface FunctionEvaluator {
  List<String> getArguments();

  Object evaluate(GenericRow genericRow);
}
