/**
 * The files behind masks: where a base's rows came from, and which of them a masked segment hides.
 */
@NullMarked
package io.lakesync.core.mask;

import org.jspecify.annotations.NullMarked;
