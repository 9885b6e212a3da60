package io.lakesync.it.chaos;

import io.lakesync.it.clusters.ClusterProcess;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Carries out faults and mends what they broke. Each kind of victim suffers its faults in turn, at
 * the same time as the others. A fault waits for a new swap to come a random part of its way, so
 * that faults meet every stage of one, and swaps still get through.
 */
final class FaultInjector {
  private static final Duration SWAP_PATIENCE = Duration.ofMinutes(1);
  private static final Duration LONGEST_BURST = Duration.ofSeconds(10);
  private static final long POLL_MILLIS = 20;

  /** Long enough for queries to reach the server, and for a run to notice it. */
  private static final Duration TIME_WITHOUT_JAR = Duration.ofSeconds(3);

  /** A fault that took effect, and whether a swap was open as it did. */
  record InjectedFault(Fault fault, boolean duringSwap) {}

  private final ChaosCluster cluster;
  private final S3Front s3;
  private final SwapWatch watch;
  private final AdminRequests operator;
  private final Consumer<String> journal;
  private final List<InjectedFault> injected = new CopyOnWriteArrayList<>();

  FaultInjector(
      ChaosCluster cluster,
      S3Front s3,
      SwapWatch watch,
      AdminRequests operator,
      Consumer<String> journal) {
    this.cluster = cluster;
    this.s3 = s3;
    this.watch = watch;
    this.operator = operator;
    this.journal = journal;
  }

  /** Returns once every process is back. A victim whose fault goes awry gets no more. */
  List<InjectedFault> inflict(List<Fault> faults, Random random) {
    List<CompletableFuture<Void>> lanes = new ArrayList<>();
    for (Fault.Victim victim : Fault.Victim.values()) {
      List<Fault> own = faults.stream().filter(fault -> fault.victim == victim).toList();
      Random ownRandom = new Random(random.nextLong());
      lanes.add(
          CompletableFuture.runAsync(() -> inTurn(own, ownRandom), run -> new Thread(run).start())
              .exceptionally(
                  failure -> {
                    journal.accept("no more faults for " + victim + ", after " + failure);
                    return null;
                  }));
    }
    lanes.forEach(CompletableFuture::join);
    return List.copyOf(injected);
  }

  private void inTurn(List<Fault> faults, Random random) {
    String last = "";
    for (Fault fault : faults) {
      String earlier = last;
      double stage = random.nextInt(5) / 4.0;
      holdsWithin(SWAP_PATIENCE, () -> isOpen(open -> !open.swap().equals(earlier)));
      String swap = openSwap();
      holdsWithin(SWAP_PATIENCE, () -> !isOpen(p -> p.swap().equals(swap) && p.uploaded() < stage));
      holdsWithin(SWAP_PATIENCE, () -> isOpen(any -> true));
      last = openSwap();
      switch (fault.act) {
        case SPOIL -> spoil(fault, random);
        case ADMINISTER -> administer(fault, random);
        default -> strike(fault, random);
      }
    }
  }

  private void administer(Fault fault, Random random) {
    if (fault == Fault.REBALANCE) {
      String server = operator.startRebalance(random);
      note(fault, "away from " + server);
      holdsWithin(SWAP_PATIENCE, () -> !operator.hasSegments(server));
      operator.endRebalance();
      journal.accept("the rebalance has ended");
    } else if (fault == Fault.RELOAD) {
      operator.reload(false);
      note(fault, "every segment");
    } else if (fault == Fault.RELOAD_WITH_OTHER_INDEXES) {
      boolean added = operator.toggleIndexes();
      boolean forceDownload = random.nextInt(3) == 0;
      operator.reload(forceDownload);
      note(fault, (added ? "added" : "removed") + (forceDownload ? ", with a download" : ""));
    } else {
      operator.saveTableConfig();
      note(fault, "unchanged");
    }
  }

  private void strike(Fault fault, Random random) {
    List<ClusterProcess> members = cluster.members(fault.victim);
    int index = random.nextInt(members.size());
    ClusterProcess member = members.get(index);
    if (fault.victim == Fault.Victim.CONTROLLER) {
      watch.avoid(index);
    }
    note(fault, member.toString());
    long session = ChaosCluster.SESSION.toMillis();
    if (fault.act == Fault.Act.KILL) {
      restart(member, fault);
    } else if (fault.act == Fault.Act.STALL) {
      pause(member, random.nextLong(session / 8, session / 2));
    } else {
      pause(member, random.nextLong(session * 5 / 4, session * 2));
      // It needs a moment to rejoin. Until then, a fault of its twin would leave neither.
      sleep(session);
    }
    journal.accept(member + " is back");
  }

  private void restart(ClusterProcess member, Fault fault) {
    member.kill();
    if (fault == Fault.EMPTY_SERVER_DISK) {
      member.eraseServerDisk();
    } else if (fault == Fault.SERVER_WITHOUT_JAR) {
      member.startWithoutPlugin();
      journal.accept(member + " serves without the jar");
      sleep(TIME_WITHOUT_JAR.toMillis());
      member.kill();
    }
    member.start();
  }

  /** A short burst is for the retries to absorb, and a long one is to outlast them. */
  private void spoil(Fault fault, Random random) {
    boolean dataOnly = random.nextInt(3) == 0;
    int times = 1 + random.nextInt(30);
    try (S3Front.Injection injection =
        s3.inject(fault.onS3(), times, request -> !dataOnly || request.key().contains("/part-"))) {
      Eventually.holds("a request meets the fault", () -> injection.hits() > 0);
      note(fault, dataOnly ? "data files" : "any request");
      holdsWithin(LONGEST_BURST, () -> fault != Fault.S3_HANG && injection.hits() == times);
    }
  }

  private synchronized void note(Fault fault, String target) {
    Optional<SwapWatch.Progress> progress = watch.progress();
    injected.add(new InjectedFault(fault, progress.isPresent()));
    journal.accept(
        "fault %s, %s: %s, %s"
            .formatted(
                injected.size(), fault, target, progress.map(Object::toString).orElse("no swap")));
  }

  private String openSwap() {
    return watch.progress().map(SwapWatch.Progress::swap).orElse("");
  }

  private boolean isOpen(Predicate<SwapWatch.Progress> wanted) {
    return watch.progress().filter(wanted).isPresent();
  }

  private static void pause(ClusterProcess member, long millis) {
    member.pause();
    sleep(millis);
    member.resume();
  }

  private static void holdsWithin(Duration patience, BooleanSupplier condition) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
      sleep(POLL_MILLIS);
    }
  }

  private static void sleep(long millis) {
    Unchecked.run(() -> Thread.sleep(millis));
  }
}
