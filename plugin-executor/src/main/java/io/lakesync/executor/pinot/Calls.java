package io.lakesync.executor.pinot;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Calls that cannot be linked, because their owner or their parameters differ between Pinots. */
final class Calls {
  private Calls() {}

  /** The first of these classes that this Pinot has. */
  static Optional<Class<?>> type(String... names) {
    for (String name : names) {
      if (Calls.class.getClassLoader().getResource(name.replace('.', '/') + ".class") != null) {
        try {
          return Optional.of(Class.forName(name));
        } catch (ClassNotFoundException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return Optional.empty();
  }

  static boolean has(Class<?> owner, String name) {
    return methods(owner, name).findAny().isPresent();
  }

  /** Calls the method that takes these arguments. For a static one, the target is its class. */
  static Object call(Object target, String name, @Nullable Object... arguments) throws Exception {
    Method method =
        methods(typeOf(target), name)
            .filter(candidate -> takes(candidate, arguments))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("This Pinot has no fitting " + name));
    method.setAccessible(true);
    return unwrapped(() -> method.invoke(target, arguments));
  }

  /** Calls the form that takes the most of these arguments, in any order, and null for the rest. */
  static Object callWithAny(Object target, String name, Object... arguments) throws Exception {
    Method method =
        fittest(
            Stream.of(typeOf(target).getMethods()).filter(form -> form.getName().equals(name)),
            arguments);
    return unwrapped(() -> method.invoke(target, matched(method, arguments)));
  }

  /** The same for a constructor. */
  static Object makeWithAny(Class<?> type, Object... arguments) throws Exception {
    Constructor<?> constructor = fittest(Stream.of(type.getConstructors()), arguments);
    return unwrapped(() -> constructor.newInstance(matched(constructor, arguments)));
  }

  private static Stream<Method> methods(Class<?> owner, String name) {
    return Stream.concat(
            Stream.of(owner.getMethods()),
            Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredMethods())))
        .filter(method -> method.getName().equals(name));
  }

  private static boolean takes(Method method, @Nullable Object[] arguments) {
    return ClassUtils.isAssignable(ClassUtils.toClass(arguments), method.getParameterTypes(), true);
  }

  private static Class<?> typeOf(Object target) {
    return target instanceof Class<?> type ? type : target.getClass();
  }

  private static <T extends Executable> T fittest(Stream<T> forms, Object[] arguments) {
    return forms
        .max(
            Comparator.comparingLong(
                form -> Stream.of(matched(form, arguments)).filter(Objects::nonNull).count()))
        .orElseThrow();
  }

  private static Object[] matched(Executable form, Object[] arguments) {
    return Stream.of(form.getParameterTypes())
        .map(type -> Stream.of(arguments).filter(type::isInstance).findFirst().orElse(null))
        .toArray();
  }

  private static Object unwrapped(Callable<Object> call) throws Exception {
    try {
      return call.call();
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
