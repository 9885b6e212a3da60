package io.lakesync.lake.storage;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** An exception and all its causes, outermost first. */
public record CauseChain(List<Throwable> chain) {
  private static final int MAX_CAUSES = 32;

  public static CauseChain of(Throwable failure) {
    return new CauseChain(
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES).toList());
  }

  <T> Optional<T> find(Class<T> kind) {
    return chain.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  boolean containsAny(Class<?>... kinds) {
    return Stream.of(kinds).anyMatch(kind -> find(kind).isPresent());
  }

  /**
   * The first line of the innermost cause's message. The outer exceptions only repeat it with more
   * text.
   */
  String rootMessage() {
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
