package io.lakesync.testing.current.masks;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.server.MaskingPlanMaker;
import io.lakesync.server.MaskingTableDataManagerProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.plan.maker.PlanMaker;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * One random table twice: with masked segments on a server that has the plugin, and with only its
 * live rows on a stock server. As a program it takes a seed and a number of queries.
 */
public final class MaskComparison implements AutoCloseable {
  private static final int SEGMENT_ROWS = 600;

  /** The percentage of each segment's rows that is deleted. The first has no mask. */
  private static final List<Integer> DELETED = List.of(0, 1, 15, 60, 100);

  private final StoredTable table;
  private final InProcessServer masking;
  private final InProcessServer stock;
  private final List<String> masked = new ArrayList<>();
  private final List<String> rebuilt = new ArrayList<>();

  /** Prints a line for each difference, and "compared" at the end. */
  public static void main(String[] arguments) throws Exception {
    long seed = Long.parseLong(arguments[0]);
    int queries = Integer.parseInt(arguments[1]);
    Path folder = Files.createTempDirectory("masks");
    System.out.println("without the plan maker: " + loadWithoutPlanMaker(folder.resolve("first")));
    try (MaskComparison comparison = new MaskComparison(folder, seed, MaskingPlanMaker.class)) {
      List<String> differences = new ArrayList<>(comparison.differences(seed, queries / 2));
      comparison.addStarTree();
      differences.addAll(comparison.differences(seed + 1, queries / 2));
      differences.forEach(difference -> System.out.println("difference: " + difference));
    }
    System.out.println("compared");
    System.exit(0);
  }

  /** Only a new JVM can show this, since a plan maker stays installed. */
  private static String loadWithoutPlanMaker(Path folder) throws Exception {
    StoredTable table = new StoredTable(folder.resolve("deep"));
    String segment =
        table.mask(
            table.build(List.of(IndexedTable.row(0, 0, new Random(0)))), RoaringBitmap.bitmapOf(0));
    try (InProcessServer server =
        new InProcessServer(
            table,
            folder,
            new MaskingTableDataManagerProvider(),
            InstancePlanMakerImplV2.class,
            Map.of())) {
      server.load(segment);
      return "loaded";
    } catch (IllegalStateException e) {
      return String.valueOf(e.getMessage());
    }
  }

  MaskComparison(Path folder, long seed, Class<? extends PlanMaker> planMaker) throws Exception {
    table = new StoredTable(folder.resolve("deep"));
    masking =
        new InProcessServer(
            table,
            folder.resolve("masking"),
            new MaskingTableDataManagerProvider(),
            planMaker,
            Map.of());
    stock = InProcessServer.stock(table, folder.resolve("stock"));
    Random random = new Random(seed);
    for (int segment = 0; segment < DELETED.size(); segment++) {
      addSegment(segment, random);
    }
    // A mirror's head has no rows.
    masked.add(table.build(List.of()));
    masking.load(masked.get(masked.size() - 1));
  }

  private void addSegment(int segment, Random random) throws Exception {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    List<List<@Nullable Object>> live = new ArrayList<>();
    RoaringBitmap deleted = new RoaringBitmap();
    for (int position = 0; position < SEGMENT_ROWS; position++) {
      long id = (long) segment * SEGMENT_ROWS + position;
      if (random.nextInt(100) < DELETED.get(segment)) {
        rows.add(
            random.nextBoolean()
                ? IndexedTable.outlier(id, random)
                : IndexedTable.row(id, segment, random));
        deleted.add(position);
      } else {
        rows.add(IndexedTable.row(id, segment, random));
        live.add(rows.get(position));
      }
    }
    String base = table.build(rows);
    // Every other masked segment finds its base loaded, and the rest download it.
    if (segment % 2 == 1) {
      masking.load(base);
    }
    masked.add(deleted.isEmpty() ? base : table.mask(base, deleted));
    masking.load(masked.get(segment));
    rebuilt.add(deleted.isEmpty() ? base : table.build(live));
    stock.load(rebuilt.get(segment));
  }

  /** As a user may before the next sync has rebuilt the masked segments. */
  void addStarTree() throws Exception {
    table.addStarTree();
    for (String segment : masked) {
      masking.reload(segment, false);
    }
    if (masked.stream()
        .filter(SegmentNames::isMasked)
        .anyMatch(segment -> masking.loaded(segment).getStarTrees() == null)) {
      throw new IllegalStateException("The reload added no star-tree");
    }
  }

  /** The masked table's segments are asked for in a new order each time. */
  List<String> differences(long seed, int queries) throws Exception {
    QueryGenerator generator = new QueryGenerator(seed, false);
    Random random = new Random(seed);
    GeneratedQuery.Engine engine =
        (side, sql) ->
            side.equals("masked") ? masking.query(masked, sql) : stock.query(rebuilt, sql);
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < queries; i++) {
      Collections.shuffle(masked, random);
      generator.next().difference(engine, "masked", "rebuilt").ifPresent(differences::add);
    }
    return differences;
  }

  @Override
  public void close() {
    masking.close();
    stock.close();
  }
}
