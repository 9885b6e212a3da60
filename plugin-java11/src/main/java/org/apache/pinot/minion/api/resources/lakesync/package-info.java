/** The entry point that a minion's scan for REST resources finds. */
package org.apache.pinot.minion.api.resources.lakesync;
