package io.lakesync.server;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.pinot.adapter.PinotAdapter;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.operator.query.DistinctOperator;
import org.apache.pinot.core.plan.DocIdSetPlanNode;
import org.apache.pinot.core.plan.PlanNode;
import org.apache.pinot.core.plan.ProjectPlanNode;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextUtils;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The class for {@code pinot.server.query.executor.plan.maker.class}. Pinot applies a mask as a
 * filter, so this steers a masked segment's queries around the plans that run no filter. Other
 * segments get Pinot's own plans.
 */
public final class MaskingPlanMaker extends InstancePlanMakerImplV2 {
  static final String SETTING =
      "pinot.server.query.executor.plan.maker.class=" + MaskingPlanMaker.class.getName();

  private static volatile boolean installed;

  static boolean isInstalled() {
    return installed;
  }

  private static void install() {
    FilterOperatorUtils.setImplementation(new MaskingFilterOperators());
    installed = true;
  }

  @Override
  public void init(PinotConfiguration settings) {
    super.init(settings);
    install();
  }

  @Override
  public PlanNode makeSegmentPlanNode(SegmentContext segment, QueryContext query) {
    // Pinot also rewrites the query's expressions here, so it is called in any case.
    PlanNode stock = super.makeSegmentPlanNode(segment, query);
    if (!isMasked(segment)) {
      return stock;
    }
    refuseWhatMasksWouldSpoil(segment, query);
    // A star-tree's sums include the masked rows.
    query.setSkipStarTree(true);
    // Pinot would answer from the dictionary, which has the masked rows' values.
    return QueryContextUtils.isDistinctQuery(query) && query.getFilter() == null
        ? () -> distinctByScan(segment, query)
        : stock;
  }

  @Override
  public PlanNode makeStreamingSegmentPlanNode(SegmentContext segment, QueryContext query) {
    if (isMasked(segment)) {
      refuseWhatMasksWouldSpoil(segment, query);
    }
    return super.makeStreamingSegmentPlanNode(segment, query);
  }

  /** Fails if a later Pinot has loaded or selected a masked segment past our table data manager. */
  private static boolean isMasked(SegmentContext segment) {
    if (segment.getQueryableDocIdsSnapshot() instanceof LiveDocIds) {
      return true;
    }
    String name = segment.getIndexSegment().getSegmentName();
    if (SegmentNames.isMasked(name)
        && segment.getIndexSegment().getSegmentMetadata().getTotalDocs() > 0) {
      throw new IllegalStateException(
          "This Pinot did not apply the mask of segment "
              + name
              + ". Set lakesync.masks=false and sync, or upgrade LakeSync.");
    }
    return false;
  }

  private static DistinctOperator distinctByScan(SegmentContext segment, QueryContext query) {
    return new DistinctOperator(
        segment.getIndexSegment(),
        query,
        new ProjectPlanNode(
                segment, query, query.getSelectExpressions(), DocIdSetPlanNode.MAX_DOC_PER_CALL)
            .run());
  }

  /** The mirror's next run ends its use of masks, if its table's config allows such a query. */
  private static void refuseWhatMasksWouldSpoil(SegmentContext segment, QueryContext query) {
    refuseNearestNeighbours(query);
    String table = SegmentMask.of(segment.getIndexSegment()).orElseThrow().table();
    if (QueryContextUtils.isSelectionQuery(query)
        && !TableNameBuilder.extractRawTableName(table)
            .equals(TableNameBuilder.extractRawTableName(query.getTableName()))
        && PinotAdapter.current().prunesLogicalTablesAsOne()) {
      throw new BadQueryRequestException(
          "A logical table cannot select rows from the masked segments of %s. Sync that mirror, which rebuilds them."
              .formatted(table));
    }
  }

  /** Pinot picks the nearest rows before it filters, so masked rows would crowd out live ones. */
  private static void refuseNearestNeighbours(QueryContext query) {
    boolean inAggregation =
        query.hasFilteredAggregations()
            && query.getFilteredAggregationFunctions().stream()
                .anyMatch(aggregation -> hasNearestNeighbours(aggregation.getRight()));
    if (inAggregation || hasNearestNeighbours(query.getFilter())) {
      throw new BadQueryRequestException(
          "VECTOR_SIMILARITY cannot search the masked segments of "
              + query.getTableName()
              + ". Give the table a vector index or set lakesync.masks=false, and then sync it.");
    }
  }

  private static boolean hasNearestNeighbours(@Nullable FilterContext filter) {
    if (filter == null) {
      return false;
    }
    if (filter.getType() == FilterContext.Type.PREDICATE) {
      return filter.getPredicate().getType() == Predicate.Type.VECTOR_SIMILARITY;
    }
    return filter.getChildren() != null
        && filter.getChildren().stream().anyMatch(MaskingPlanMaker::hasNearestNeighbours);
  }
}
