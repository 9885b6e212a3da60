/** Wires runs, commits and clean-up to a live controller, as a good guest in it. */
@NullMarked
package io.lakesync.generator.controller;

import org.jspecify.annotations.NullMarked;
