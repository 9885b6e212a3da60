package io.lakesync.it.chaos;

import io.lakesync.testing.S3Front;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** What a chaos run can do to the cluster. */
enum Fault {
  KILL_CONTROLLER(Victim.CONTROLLER, Act.KILL),
  STALL_CONTROLLER(Victim.CONTROLLER, Act.STALL),
  EXPIRE_CONTROLLER(Victim.CONTROLLER, Act.EXPIRE),
  KILL_BROKER(Victim.BROKER, Act.KILL),
  KILL_SERVER(Victim.SERVER, Act.KILL),
  STALL_SERVER(Victim.SERVER, Act.STALL),
  EXPIRE_SERVER(Victim.SERVER, Act.EXPIRE),
  EMPTY_SERVER_DISK(Victim.SERVER, Act.KILL),
  SERVER_WITHOUT_JAR(Victim.SERVER, Act.KILL),
  KILL_MINION(Victim.MINION, Act.KILL),
  STALL_MINION(Victim.MINION, Act.STALL),
  EXPIRE_MINION(Victim.MINION, Act.EXPIRE),
  S3_SLOW_DOWN(Victim.S3, Act.SPOIL),
  S3_SERVER_ERROR(Victim.S3, Act.SPOIL),
  S3_HANG(Victim.S3, Act.SPOIL),
  S3_CUT(Victim.S3, Act.SPOIL),
  SAVE_TABLE_CONFIG(Victim.TABLE, Act.ADMINISTER),
  RELOAD(Victim.TABLE, Act.ADMINISTER),
  RELOAD_WITH_OTHER_INDEXES(Victim.TABLE, Act.ADMINISTER),
  REBALANCE(Victim.PLACEMENT, Act.ADMINISTER);

  /** Each suffers one fault at a time, so one process of every role is always well. */
  enum Victim {
    CONTROLLER,
    BROKER,
    SERVER,
    MINION,
    S3,
    TABLE,
    PLACEMENT
  }

  enum Act {
    /** SIGKILL, and a new start. */
    KILL,
    /** SIGSTOP for less than the ZooKeeper session. */
    STALL,
    /**
     * SIGSTOP for longer than the session, so that the process wakes to a cluster that moved on.
     */
    EXPIRE,
    /** The next requests go wrong. */
    SPOIL,
    /** An operator's ordinary request to a controller, with Pinot's defaults. */
    ADMINISTER
  }

  final Victim victim;
  final Act act;

  Fault(Victim victim, Act act) {
    this.victim = victim;
    this.act = act;
  }

  /** Deals the kinds out like cards, so that every run has them in the same proportions. */
  static List<Fault> draw(int count, List<Fault> kinds, Random random) {
    List<Fault> drawn = new ArrayList<>();
    while (drawn.size() < count) {
      List<Fault> deck = new ArrayList<>(kinds);
      Collections.shuffle(deck, random);
      drawn.addAll(deck);
    }
    return drawn.subList(0, count);
  }

  /**
   * How often it is in the deck. Each victim gets about as many, so all suffer until the end. The
   * faults that take a server away are few, since they cost the most time and complete answers.
   */
  int weight() {
    return switch (this) {
      case KILL_SERVER, EMPTY_SERVER_DISK, SERVER_WITHOUT_JAR -> 1;
      case EXPIRE_SERVER -> 3;
      case KILL_CONTROLLER, KILL_MINION, RELOAD -> 4;
      case S3_SLOW_DOWN, S3_SERVER_ERROR, S3_HANG, S3_CUT -> 4;
      case SAVE_TABLE_CONFIG -> 6;
      case STALL_CONTROLLER, EXPIRE_CONTROLLER, STALL_MINION, EXPIRE_MINION -> 8;
      case RELOAD_WITH_OTHER_INDEXES -> 10;
      case STALL_SERVER -> 14;
      case KILL_BROKER, REBALANCE -> 20;
    };
  }

  S3Front.Fault onS3() {
    return S3Front.Fault.valueOf(name().substring("S3_".length()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
