/** The entry point that a controller's scan for REST resources finds. */
package org.apache.pinot.controller.api.resources.lakesync.start;
