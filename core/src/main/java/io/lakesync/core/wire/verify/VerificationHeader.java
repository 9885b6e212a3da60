package io.lakesync.core.wire.verify;

import java.util.List;

/**
 * What the controller notes when a verification begins.
 *
 * @param head the segment that spoke for the mirror then
 * @param shares how many segments each task is to check
 * @param findings what the segments' provenance alone shows
 */
public record VerificationHeader(
    String snapshot, String head, List<Integer> shares, List<VerificationFinding> findings) {}
