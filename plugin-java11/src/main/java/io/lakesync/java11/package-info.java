/**
 * The classes of the plugin jar that load on Java 11 too. The others lie under {@code
 * META-INF/versions/17}, where Java 11 does not look.
 */
package io.lakesync.java11;
