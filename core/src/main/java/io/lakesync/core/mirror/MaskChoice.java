package io.lakesync.core.mirror;

/**
 * Whether a mirror hides deleted rows with masks, or rebuilds their segments.
 *
 * @param reason a clause that follows "because"
 */
public record MaskChoice(boolean on, String reason) {
  public static final MaskChoice ON =
      new MaskChoice(true, "every server of the table has LakeSync's server plugin");

  public static MaskChoice off(String reason) {
    return new MaskChoice(false, reason);
  }
}
