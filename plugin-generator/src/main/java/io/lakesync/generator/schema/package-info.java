/** Brings a source's new columns and wider types to a mirror's Pinot schema. */
@NullMarked
package io.lakesync.generator.schema;

import org.jspecify.annotations.NullMarked;
