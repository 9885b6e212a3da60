package io.lakesync.core.wire;

import java.util.Map;

/**
 * What a minion sends the controller for a {@link MaskedSegmentSpec}, once it has read the deletes.
 *
 * @param deleted a serialized bitmap of all the deleted rows of each changed slice, by the hash of
 *     its file id
 */
public record MaskDeletesUpload(
    String segment, String replaces, Map<String, String> provenance, Map<String, byte[]> deleted) {}
