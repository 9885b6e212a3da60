package io.lakesync.core.wire.verify;

import java.util.List;

/**
 * What the controller stores about a verification when it begins one.
 *
 * @param head the mirror's head segment at that time
 * @param shares how many segments each task is to check
 * @param findings what the segments' provenance alone shows
 */
public record VerificationStartRecord(
    String snapshot, String head, List<Integer> shares, List<VerificationFinding> findings) {}
