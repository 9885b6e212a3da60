package io.lakesync.simulation;

/**
 * The protocol's safeguards. The product has no switch for any: {@link FaultySwapStore}, {@link
 * MaskPublisherModel} and {@link SimulatedHistory} take one away from outside, by distorting what
 * the protocol is told or by undoing what it does.
 */
enum Safeguard {
  /** Lineage writes name the version that they were made from. */
  COMPARE_AND_SET,
  /** The lineage node is created with a call that cannot overwrite it. */
  CREATE_ONLY,
  /** Entries are dated ahead, so that Pinot's retention leaves them alone. */
  FAR_FUTURE_TIMESTAMP,
  /** Segments are dated back before their commit, so that no broker counts them as new. */
  BACKDATING,
  /** A commit waits until the live servers have loaded and dropped what they should. */
  SETTLED_SERVERS,
  /** A commit waits for a rebalance to end. */
  NO_REBALANCE,
  /** A commit is written only if the placement is still the one that the brokers have. */
  UNCHANGED_PLACEMENT,
  /** The write of a commit also sends the brokers their request to rebuild. */
  ANNOUNCING_COMMIT,
  /** Brokers that the external view does not list yet are asked too. */
  STARTING_BROKERS,
  /** A commit waits for the brokers to answer, before and after. */
  BROKER_REPLIES,
  /** A commit checks that the result is the planned whole. */
  SHAPE_CHECK,
  /** The controller refuses an upload whose swap is not open. */
  FENCE,
  /** Dead names stay hidden for longer than an upload takes. */
  TOMBSTONE,
  /** Replaced segments outlive the queries that were routed to them. */
  GRACE,
  /** The deep store is swept before a name is forgotten. */
  ERASURE,
  /** A base that a masked segment needs leaves its servers, but is not deleted. */
  KEPT_BASES,
  /** No mask is made if the snapshot has a row that its base lacks. */
  RETURNED_ROWS,
  /** The plan after such a refusal rebuilds the segment. */
  UNMASKABLE_BASES,
  /** A mask also hides what the one before it hid of the unchanged files. */
  EARLIER_MASK,
  /** A mask counts its age from when the first of its rows was masked. */
  FIRST_MASK_TIME,
  /** Masked segments are rebuilt in time, though nobody triggers a run. */
  COMPACTION
}
