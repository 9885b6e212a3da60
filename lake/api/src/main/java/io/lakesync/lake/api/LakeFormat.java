package io.lakesync.lake.api;

/** A table format. Implementations are found through {@link java.util.ServiceLoader}. */
public interface LakeFormat {
  /**
   * The format's lower-case name, such as {@code delta}, which is also the prefix of its settings.
   */
  String name();

  /**
   * Whether the location holds this format's metadata.
   *
   * @throws LakeException if the storage cannot be read
   */
  boolean holdsTable(Location location);

  /**
   * Opens the table. If the location holds none, the error may not come until a snapshot is
   * requested.
   */
  LakeTable open(Location location);
}
