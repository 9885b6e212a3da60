/** Makes the mirrors of a cluster match a folder of schemas and table configs. */
@NullMarked
package io.lakesync.cli.apply;

import org.jspecify.annotations.NullMarked;
