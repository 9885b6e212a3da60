/** What every part of the plugin needs: words that are meant for the user, and JSON. */
@NullMarked
package io.lakesync.common;

import org.jspecify.annotations.NullMarked;
