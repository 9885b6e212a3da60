package io.lakesync.server;

import java.util.List;
import org.apache.pinot.core.operator.filter.AndFilterOperator;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.BitmapBasedFilterOperator;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.query.request.context.QueryContext;

/**
 * Pinot's filter operators, except where it joins a query's filter with a mask. Its own AND would
 * look up each live row by itself, which is slower than a scan, and cannot stop at a LIMIT.
 */
final class MaskingFilterOperators extends FilterOperatorUtils.DefaultImplementation {
  @Override
  public BaseFilterOperator getAndFilterOperator(
      QueryContext query, List<BaseFilterOperator> operands, int docs) {
    BaseFilterOperator stock = super.getAndFilterOperator(query, operands, docs);
    if (stock instanceof AndFilterOperator
        && operands.size() == 2
        && operands.get(1) instanceof BitmapBasedFilterOperator bitmap
        && bitmap.getBitmaps().reduce() instanceof LiveDocIds live) {
      return new MaskedFilterOperator(operands.get(0), live.masked(), stock, docs);
    }
    return stock;
  }
}
