package io.lakesync.simulation;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One seeded history. The real run and swap protocol act on the model, and around every call that
 * they make, the controller may crash, or pause while anything else happens, another controller's
 * run included. Then the faults stop, and the mirror has to converge, and to erase the rows that it
 * has masked.
 */
final class SimulatedHistory {
  private static final int EVENTS = 120;
  private static final int DEEPEST_PAUSE = 2;
  private static final int RUNS_TO_CONVERGE = 12;
  private static final Duration LONGEST_LOAD = Duration.ofMinutes(1);
  private static final Duration COMPACTION_TIME = Duration.ofHours(1);
  private static final Duration DELETION_TIME = Duration.ofSeconds(15);
  private static final List<Duration> LAPSES =
      Stream.of("PT11S", "PT40S", "PT2M", "PT2M", "PT6M", "PT20M", "PT9H", "PT25H")
          .map(Duration::parse)
          .toList();
  private static final List<SegmentLayout> LAYOUTS =
      List.of(
          SegmentLayout.NONE,
          SegmentLayout.NONE,
          new SegmentLayout("n", List.of()),
          new SegmentLayout("", List.of(new SegmentPartitioning("n", "modulo", 3, Map.of()))));
  private static final MirrorSettings SETTINGS =
      MirrorSettings.parse(
          TaskType.DELTA,
          Map.of(
              "delta.ingestion.table.uri",
              "/model",
              "lakesync.segment.targetSize",
              Long.toString(SourceModel.TARGET_SIZE)));

  private static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Crash() {
      super(null, null, false, false);
    }
  }

  final PinotModel pinot = new PinotModel();
  final QueryChecker queries;
  final MinionModel minions;

  /** Each has its own cache. The second makes the runs that come while another's is paused. */
  final List<IncrementalPlanChecker> controllers =
      List.of(
          new IncrementalPlanChecker(this::withoutInterludes),
          new IncrementalPlanChecker(this::withoutInterludes));

  int crashes;
  int overlaps;
  int compactions;

  private final Random random;
  private final SourceModel source;
  private final StorageChecker storage;
  private final Set<Safeguard> removed;
  private final SwapStore store;
  private final SwapDriver driver;
  private final List<Runnable> events = new ArrayList<>();
  private final Set<String> deletedByHand = new HashSet<>();
  private PinotType columnType = PinotType.INT;
  private boolean masks;
  private SegmentLayout layout;
  private boolean faulty = true;
  private boolean frozen;

  /** How many controllers are in the middle of something. */
  private int depth;

  SimulatedHistory(long seed, Set<Safeguard> removed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    this.removed = removed;
    masks = random.nextInt(4) > 0;
    chooseLayout();
    source = new SourceModel(random);
    source.beforeEachCall(this::interlude);
    store = new FaultySwapStore(pinot, removed, this::interlude, random);
    BiFunction<Safeguard, Duration, Duration> wait =
        (s, d) -> removed.contains(s) ? Duration.ZERO : d;
    SwapCleanupDelays timing =
        new SwapCleanupDelays(
            wait.apply(Safeguard.GRACE, SwapCleanupDelays.DEFAULT.grace()),
            wait.apply(Safeguard.TOMBSTONE, SwapCleanupDelays.DEFAULT.tombstone()));
    driver = new SwapDriver(store, timing, pinot, (swap, event) -> {});

    minions =
        new MinionModel(
            pinot, source, random, removed, id -> onController(() -> driver.tryCommit(id)));
    queries = new QueryChecker(pinot, source, minions.contents);
    storage = new StorageChecker(pinot, minions.contents, deletedByHand);
    listEvents();
  }

  /** Fails with an {@link AssertionError} if a promise is broken. */
  SimulatedHistory play() {
    // Half of the histories begin with a loaded mirror, which leaves them more time for masks.
    if (random.nextBoolean()) {
      faulty = false;
      run();
      minions.drain(this::settle);
      faulty = true;
    }
    for (int i = 0; i < EVENTS; i++) {
      happen();
    }
    converge();
    eraseMaskedRows();
    return this;
  }

  private void listEvents() {
    weigh(5, source::changeFiles);
    weigh(8, source::changeRows);
    weigh(2, source::restore);
    weigh(2, () -> masks = random.nextInt(4) > 0);
    weigh(3, this::compact);
    weigh(1, source::vacuum);
    weigh(1, () -> columnType = random.nextBoolean() ? PinotType.INT : PinotType.LONG);
    weigh(1, this::chooseLayout);
    weigh(14, this::run);
    weigh(8, this::tidy);
    weigh(10, minions::stepTask);
    weigh(6, minions::stepUpload);
    weigh(5, () -> minions.drain(this::settle));
    weigh(4, () -> minions.drain(queries::ask));
    weigh(4, () -> minions.drain(this::catchUpServers));
    weigh(4, () -> minions.drain(this::catchUpFirstServer));
    weigh(1, minions::killTask);
    weigh(2, minions::abandonTask);
    weigh(2, minions::twinTask);
    weigh(6, () -> pinot.load(server()));
    weigh(4, () -> pinot.drop(server()));
    weigh(3, () -> pinot.finishDeletions(random.nextInt(4) > 0));
    weigh(8, pinot.broker::step);
    weigh(3, pinot::runRetention);
    weigh(8, () -> lapse(LAPSES.get(random.nextInt(LAPSES.size()))));
    weigh(4, () -> betweenControllerCalls(() -> pinot.start(server())));
    weigh(1, () -> pinot.kill(server()));
    weigh(3, () -> betweenControllerCalls(() -> pinot.rebalanceWithout(server())));
    weigh(6, this::stepRebalance);
    weigh(1, pinot.broker::kill);
    weigh(8, pinot.broker::start);
    weigh(2, this::saveTableConfig);
    weigh(1, () -> betweenControllerCalls(this::deleteByHand));
    weigh(1, this::deleteBaseByHand);
  }

  private void chooseLayout() {
    layout = LAYOUTS.get(random.nextInt(LAYOUTS.size()));
  }

  private void weigh(int weight, Runnable event) {
    events.addAll(Collections.nCopies(weight, event));
  }

  private void happen() {
    events.get(random.nextInt(events.size())).run();
    queries.ask();
    storage.requireNeededBases();
  }

  private void interlude() {
    if (frozen) {
      return;
    }
    queries.ask();
    int roll = faulty ? random.nextInt(100) : Integer.MAX_VALUE;
    if (roll < 2) {
      crashes++;
      throw new Crash();
    }
    if (roll < 10 && depth <= DEEPEST_PAUSE) {
      IntStream.rangeClosed(0, random.nextInt(depth == 1 ? 12 : 3)).forEach(i -> happen());
    }
  }

  private void onController(Runnable work) {
    overlaps += depth++ > 0 ? 1 : 0;
    try {
      work.run();
    } catch (Crash | LakeException e) {
      // It may have been a lost ZooKeeper connection, or the whole process.
      if (random.nextInt(3) == 0) {
        minions.loseUploads();
        pinot.deleting.removeIf(segment -> !deletedByHand.contains(segment));
      }
    } finally {
      depth--;
    }
  }

  private void run() {
    onController(() -> submit(newRun().reconcile(mirror(), this::open, 1 + random.nextInt(3))));
  }

  /** As the controller's clean-up does, which starts a run only if a mask is due. */
  private void compact() {
    CompactionRule rule = new CompactionRule(SETTINGS.eraseWithin(), pinot.now);
    if (!removed.contains(Safeguard.COMPACTION)
        && pinot.masks(pinot.peek().visible(pinot.assigned)).stream().anyMatch(rule::isDue)) {
      compactions++;
      onController(() -> submit(newRun().compact(mirror(), this::open, 1 + random.nextInt(3))));
    }
  }

  private LakeTable open() {
    return new SourceModelWithLogTail(source);
  }

  private MirrorRun newRun() {
    return new MirrorRun(
        store, driver, minions, () -> true, pinot, random, controllers.get(depth == 1 ? 0 : 1));
  }

  private void withoutInterludes(Runnable work) {
    frozen = true;
    try {
      work.run();
    } finally {
      frozen = false;
    }
  }

  private MirrorDefinition mirror() {
    return new MirrorDefinition(
        SETTINGS,
        List.of(new PinotColumn("n", columnType, false, 0, "", "0", TRIM_LENGTH, false)),
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
        "",
        layout,
        masks ? MaskChoice.ON : MaskChoice.off("lakesync.masks is false"));
  }

  private void submit(RunResult result) {
    if (result instanceof RunResult.Opened opened) {
      interlude();
      minions.submit(opened);
    }
  }

  private void tidy() {
    onController(driver::advance);
  }

  /** Queries, brokers, servers and uploads take a bounded time; controllers and tasks do not. */
  private void lapse(Duration lapse) {
    minions.finishUploadsBefore(pinot.now + lapse.toMillis());
    pinot.broker.catchUp();
    queries.finishAll();
    if (pinot.isRebalancing()
        || pinot.now + lapse.toMillis() >= pinot.movedAt + LONGEST_LOAD.toMillis()) {
      pinot.finishMoves();
      pinot.broker.catchUp();
    }
    pinot.now += lapse.toMillis();
  }

  /**
   * For what a commit's last check cannot see. A controller would have to pause right after that
   * check, and wake up just as the first change of placement follows.
   */
  private void betweenControllerCalls(Runnable act) {
    if (depth == 0) {
      act.run();
    }
  }

  private void saveTableConfig() {
    pinot.broker.rebuild();
  }

  private void deleteByHand() {
    if (!pinot.assigned.isEmpty()) {
      String victim = List.copyOf(pinot.assigned).get(random.nextInt(pinot.assigned.size()));
      // A duplicate upload could bring it back, which the promise leaves out with the deletion.
      if (minions.isUploading(victim)) {
        return;
      }
      Lineage lineage = pinot.peek();
      if (!lineage.awaits(victim)) {
        queries.noteDeletedByHand();
      }
      deletedByHand.add(victim);
      pinot.delete(List.of(victim));
    }
  }

  /** A base that is on no server looks unused to someone who lists the table's segments. */
  private void deleteBaseByHand() {
    SegmentNames.basesOf(pinot.assigned).stream()
        .filter(base -> !pinot.assigned.contains(base) && !minions.isUploading(base))
        .min(String::compareTo)
        .ifPresent(
            base -> {
              deletedByHand.add(base);
              pinot.delete(List.of(base));
            });
  }

  private void settle() {
    pinot.settle();
    queries.ask();
  }

  /** Unlike settling, it leaves a rebalance between two of its steps. */
  private void catchUpServers() {
    IntStream.range(0, PinotModel.SERVERS).forEach(pinot::load);
    IntStream.range(0, PinotModel.SERVERS).forEach(pinot::drop);
    queries.ask();
  }

  /**
   * Leaves the other replicas loading, so that a commit meets a placement that is about to change.
   */
  private void catchUpFirstServer() {
    pinot.load(0);
    queries.ask();
  }

  private void stepRebalance() {
    if (pinot.stepRebalance() && random.nextBoolean()) {
      pinot.broker.step();
    }
  }

  private int server() {
    return random.nextInt(PinotModel.SERVERS);
  }

  private void converge() {
    faulty = false;
    pinot.broker.start();
    IntStream.range(0, PinotModel.SERVERS).forEach(pinot::start);
    for (int i = 0; i < RUNS_TO_CONVERGE && (i < 3 || !isClean()); i++) {
      settle();
      run();
      minions.drain(this::settle);
      lapse(Duration.ofMinutes(20));
      tidy();
      settle();
    }
    storage.requireOnly(requireLatestRows());
    assertThat(masks || SegmentNames.basesOf(pinot.assigned).isEmpty())
        .as("no masked segment is left while masks are off")
        .isTrue();
  }

  /** Nobody triggers a run any more, and yet each masked row has to be erased in time. */
  private void eraseMaskedRows() {
    Optional<Long> oldest = storage.oldestMaskedRow();
    while (oldest.isPresent()) {
      long since = oldest.get();
      long lastChance = since + SETTINGS.eraseWithin().minus(COMPACTION_TIME).toMillis();
      lapse(Duration.ofMillis(Math.max(0, lastChance - pinot.now)));
      compact();
      minions.drain(this::settle);
      finishCommit();
      oldest = storage.oldestMaskedRow();
      if (oldest.filter(next -> next <= since).isPresent()) {
        throw new AssertionError("A row is masked for longer than lakesync.eraseWithin");
      }
      lapse(SwapCleanupDelays.DEFAULT.grace().plus(DELETION_TIME));
      tidy();
      settle();
    }
    storage.requireErasedAllBut(source.latestRows());
    lapse(SwapCleanupDelays.DEFAULT.tombstone());
    tidy();
    storage.requireOnly(requireLatestRows());
  }

  /** The clean-up comes again every few seconds, if the broker was too slow to answer. */
  private void finishCommit() {
    for (int i = 0;
        i < RUNS_TO_CONVERGE
            && (pinot.peek().open().isPresent() || pinot.peek().hasUnconfirmedCommit());
        i++) {
      tidy();
      settle();
    }
  }

  /** Returns the segments that answer. */
  private Set<String> requireLatestRows() {
    Set<String> live =
        pinot
            .broker
            .answer(pinot.broker.routing, 0)
            .orElseThrow(() -> new AssertionError("Queries still fail in the end"));
    assertThat(queries.rows(live)).as("the rows in the end").isEqualTo(source.latestRows());
    return live;
  }

  private boolean isClean() {
    return storage.isTidy() && queries.rows(pinot.assigned).equals(source.latestRows());
  }
}
