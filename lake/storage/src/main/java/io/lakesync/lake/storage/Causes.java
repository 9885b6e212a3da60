package io.lakesync.lake.storage;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A failure and all that caused it, outermost first. */
public record Causes(List<Throwable> chain) {
  private static final int MAX_CAUSES = 32;

  public static Causes of(Throwable failure) {
    return new Causes(
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES).toList());
  }

  <T> Optional<T> find(Class<T> kind) {
    return chain.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  boolean include(Class<?>... kinds) {
    return Stream.of(kinds).anyMatch(kind -> find(kind).isPresent());
  }

  /** The first line of the innermost cause. Each wrapper repeats it, with more around it. */
  String rootLine() {
    return firstLine(root());
  }

  Throwable root() {
    return chain.get(chain.size() - 1);
  }

  static String firstLine(Throwable cause) {
    String message = cause.getMessage();
    return message == null ? cause.toString() : message.lines().findFirst().orElse("");
  }
}
