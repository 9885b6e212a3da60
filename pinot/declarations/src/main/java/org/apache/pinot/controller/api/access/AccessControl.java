package org.apache.pinot.controller.api.access;

import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.core.auth.TargetType;

/** As in Pinot 1.0 and later, where it inherits this method. */
public interface AccessControl {
  boolean hasAccess(HttpHeaders httpHeaders, TargetType targetType, String targetId, String action);
}
