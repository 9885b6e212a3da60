package io.lakesync.it.masks;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.TableDefinition;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One mirror of each {@link MirrorVariant}, which all follow the same source table. */
final class VariantMirrors implements AutoCloseable {
  private final Function<String, Rows> spark;
  private final Map<MirrorVariant, Mirror> mirrors = new EnumMap<>(MirrorVariant.class);

  /**
   * Creates the mirrors, still empty.
   *
   * @param spark gives Spark's rows of the source for a select list
   */
  VariantMirrors(Pinot pinot, String format, String uri, Function<String, Rows> spark) {
    this.spark = spark;
    Rows selected = spark.apply(MirrorVariant.selection());
    for (MirrorVariant variant : MirrorVariant.values()) {
      TableDefinition table =
          TableDefinition.of(format, uri, variant.expected(selected).columns())
              .set("lakesync.segment.targetSize", "12KB");
      mirrors.put(variant, pinot.create(variant.configure(table)));
    }
  }

  Mirror plain() {
    return requireNonNull(mirrors.get(MirrorVariant.PLAIN));
  }

  /** Syncs all at once, and fails unless each then holds Spark's rows and verifies. */
  void follow(String step) {
    Rows selected = spark.apply(MirrorVariant.selection());
    List<CompletableFuture<Void>> checks = new ArrayList<>();
    mirrors.forEach(
        (variant, mirror) ->
            checks.add(
                CompletableFuture.runAsync(
                    () -> check(mirror, variant.expected(selected), step + ", " + variant),
                    task -> new Thread(task).start())));
    CompletableFuture.allOf(checks.toArray(CompletableFuture<?>[]::new)).join();
  }

  /** Follows, and fails unless each mirror has a new masked segment. */
  void followWithMasks(String step) {
    Set<MaskedName> before = new HashSet<>();
    mirrors.values().forEach(mirror -> before.addAll(mirror.maskedSegments()));
    follow(step);
    mirrors.forEach(
        (variant, mirror) ->
            assertThat(mirror.maskedSegments())
                .as("the masks after %s, %s", step, variant)
                .anyMatch(masked -> !before.contains(masked)));
  }

  /** Follows, and fails if any mirror has a masked segment left. */
  void followWithoutMasks(String step) {
    follow(step);
    mirrors.forEach(
        (variant, mirror) ->
            assertThat(mirror.maskedSegments())
                .as("the masks after %s, %s", step, variant)
                .isEmpty());
  }

  @Override
  public void close() {
    mirrors.values().forEach(Mirror::close);
  }

  private static void check(Mirror mirror, Rows expected, String description) {
    assertThat(expected.size()).as(description).isPositive();
    assertThatCode(
            () -> {
              mirror.sync().assertHolds(expected);
              mirror.assertVerifies();
            })
        .as(description)
        .doesNotThrowAnyException();
  }
}
