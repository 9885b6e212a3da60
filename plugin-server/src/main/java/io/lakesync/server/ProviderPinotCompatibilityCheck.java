package io.lakesync.server;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.apache.pinot.core.data.manager.provider.DefaultTableDataManagerProvider;
import org.apache.pinot.core.data.manager.provider.TableDataManagerProvider;
import org.apache.pinot.segment.local.data.manager.TableDataManager;

/**
 * Finds out whether a provider has the overload that the running Pinot calls. One that lacks it
 * inherits Pinot's own without any error. This looks public methods up, and calls none.
 */
final class ProviderPinotCompatibilityCheck {
  private ProviderPinotCompatibilityCheck() {}

  static boolean overridesWhatPinotCalls(Class<? extends TableDataManagerProvider> provider)
      throws ReflectiveOperationException {
    // Listing the provider's own methods would fail, since they name other releases' classes.
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    for (Method called : TableDataManagerProvider.class.getMethods()) {
      if (called.getReturnType() == TableDataManager.class && !called.isDefault()) {
        MethodHandle found =
            lookup.findVirtual(
                provider,
                called.getName(),
                MethodType.methodType(TableDataManager.class, called.getParameterTypes()));
        if (lookup.revealDirect(found).getDeclaringClass()
            == DefaultTableDataManagerProvider.class) {
          return false;
        }
      }
    }
    return true;
  }
}
