package io.lakesync.lake.api;

/**
 * A share of a slice's row groups, which lets one large file become several segments. The row
 * groups are divided into {@code count} consecutive ranges, of which some may be empty.
 */
public record Part(int index, int count) {
  public static final Part WHOLE = new Part(0, 1);

  public Part {
    if (index < 0 || index >= count) {
      throw new IllegalArgumentException("There is no part " + index + " among " + count);
    }
  }

  /**
   * Whether the row group with this index belongs to this part. The formula must never change,
   * because existing segments record their part only by its index and count.
   */
  public boolean holds(int rowGroup, int rowGroups) {
    return (long) rowGroup * count / rowGroups == index;
  }
}
