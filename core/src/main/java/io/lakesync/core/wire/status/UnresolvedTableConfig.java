package io.lakesync.core.wire.status;

import java.util.Map;

/**
 * An offline table's config as Pinot has stored it, with each {@code ${VAR}} as it was written.
 *
 * @param fields the top-level values as text, most of them JSON. Empty if there is no such table.
 */
public record UnresolvedTableConfig(Map<String, String> fields) {}
