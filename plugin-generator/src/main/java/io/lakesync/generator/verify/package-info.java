/** Begins a mirror's verifications, and gathers what their tasks find. */
@NullMarked
package io.lakesync.generator.verify;

import org.jspecify.annotations.NullMarked;
