/**
 * Parses and validates a mirror's settings, and keeps them from exposing the machine's files and
 * credentials.
 */
@NullMarked
package io.lakesync.core.mirror.settings;

import org.jspecify.annotations.NullMarked;
