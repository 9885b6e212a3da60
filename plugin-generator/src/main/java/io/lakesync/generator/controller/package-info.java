/** The task generator that Pinot calls, the runs that it starts, and the periodic clean-up. */
@NullMarked
package io.lakesync.generator.controller;

import org.jspecify.annotations.NullMarked;
