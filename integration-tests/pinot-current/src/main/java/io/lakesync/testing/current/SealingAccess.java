package io.lakesync.testing.current;

import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.controller.api.access.AccessControl;
import org.apache.pinot.controller.api.access.AccessType;
import org.apache.pinot.controller.api.access.BasicAuthAccessControlFactory;
import org.apache.pinot.core.auth.TargetType;
import org.jspecify.annotations.Nullable;

/**
 * Basic auth, plus fine-grained rules: nobody may act on the table named "sealed", nor read the
 * metadata of "unlisted".
 */
public final class SealingAccess extends BasicAuthAccessControlFactory {
  @Override
  public AccessControl create() {
    AccessControl basic = super.create();
    return new AccessControl() {
      @Override
      public boolean protectAnnotatedOnly() {
        return false;
      }

      @Override
      public boolean hasAccess(
          @Nullable String table, AccessType type, HttpHeaders headers, String url) {
        return basic.hasAccess(table, type, headers, url);
      }

      @Override
      public boolean hasAccess(AccessType type, HttpHeaders headers, String url) {
        return basic.hasAccess(type, headers, url);
      }

      @Override
      public boolean hasAccess(HttpHeaders headers, TargetType type, String target, String action) {
        return !"sealed".equals(target)
            && !("unlisted".equals(target) && action.equals("GetMetadata"));
      }
    };
  }
}
