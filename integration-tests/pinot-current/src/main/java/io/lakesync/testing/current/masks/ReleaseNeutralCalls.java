package io.lakesync.testing.current.masks;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pinot.core.data.manager.BaseTableDataManager;
import org.apache.pinot.core.data.manager.provider.TableDataManagerProvider;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.jspecify.annotations.Nullable;

/**
 * Calls into Pinot whose signatures differ between 1.3 and 1.6. They go by reflection, so that the
 * code that is compiled here runs on each of those releases.
 */
final class ReleaseNeutralCalls {
  private static final Optional<Method> OPEN_CONTEXT = findOpenContext();

  private ReleaseNeutralCalls() {}

  /** Calls the provider's abstract method of this name, as a server does. */
  static @Nullable Object call(TableDataManagerProvider provider, String name, Object... values)
      throws ReflectiveOperationException {
    Method method =
        Stream.of(TableDataManagerProvider.class.getMethods())
            .filter(each -> each.getName().equals(name) && !each.isDefault())
            .findFirst()
            .orElseThrow();
    return invoke(method, provider, values);
  }

  /** Calls the overload of {@code reloadSegment} that the others end in. */
  static void reloadSegment(BaseTableDataManager manager, Object... values)
      throws ReflectiveOperationException {
    Method method =
        Stream.of(BaseTableDataManager.class.getMethods())
            .filter(each -> each.getName().equals("reloadSegment"))
            .max(Comparator.comparing(Method::getParameterCount))
            .orElseThrow();
    invoke(method, manager, values);
  }

  /** Each parameter gets the first of these values that has its type, or else an idle one. */
  private static @Nullable Object invoke(Method method, Object target, Object... values)
      throws ReflectiveOperationException {
    List<@Nullable Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      Optional<Object> given =
          Stream.of(values)
              .filter(MethodType.methodType(type).wrap().returnType()::isInstance)
              .findFirst();
      arguments.add(given.isPresent() ? given.get() : idle(type));
    }
    return method.invoke(target, arguments.toArray());
  }

  private static @Nullable Object idle(Class<?> type) throws ReflectiveOperationException {
    return switch (type.getSimpleName()) {
      case "boolean" -> false;
      case "SegmentReloadSemaphore" -> type.getConstructor(int.class).newInstance(1);
      case "ServerReloadJobStatusCache" -> type.getConstructor(String.class).newInstance("server");
      default -> null;
    };
  }

  /** Runs a query's work in the context that Pinot's threads need since 1.5. */
  static <T> T inQueryContext(Callable<T> work) throws Exception {
    AutoCloseable context =
        OPEN_CONTEXT.isPresent() ? (AutoCloseable) OPEN_CONTEXT.get().invoke(null) : () -> {};
    try (context) {
      return work.call();
    }
  }

  /** An executor that passes that context on to its threads. */
  static ExecutorService passingQueryContext(ExecutorService threads) {
    return OPEN_CONTEXT.isPresent()
        ? QueryThreadContext.contextAwareExecutorService(threads)
        : threads;
  }

  private static Optional<Method> findOpenContext() {
    try {
      return Optional.of(
          Class.forName("org.apache.pinot.spi.query.QueryThreadContext")
              .getMethod("openForSseTest"));
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      return Optional.empty();
    }
  }

  /**
   * An interface whose methods answer by their names. Any other gives null, zero or false.
   *
   * @param answers a value, or a {@link ArgumentSink} for the first argument
   */
  static <T> T implement(Class<T> type, Map<String, Object> answers) {
    InvocationHandler handler =
        (self, method, arguments) -> {
          Object answer = answers.get(method.getName());
          if (answer instanceof ArgumentSink sink) {
            sink.accept(arguments[0]);
            return null;
          }
          Class<?> result = method.getReturnType();
          return answer != null || !result.isPrimitive()
              ? answer
              : MethodHandles.zero(result).invoke();
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** The body of a method that returns nothing. */
  interface ArgumentSink extends Consumer<Object> {}
}
