package io.lakesync.core.mirror.paths;

/** What a cast of a variant does with a value that its target type cannot hold as it is. */
public enum VariantCastMode {
  /** Refuses whatever Spark would refuse, and also a value that Spark would cut or reinterpret. */
  EXACT,
  /** As Spark's {@code variant_get} and {@code CAST}: 1.5 as an int is 1, and "a" is refused. */
  CAST,
  /** As Spark's {@code try_variant_get}: like {@link #CAST}, with null instead of a refusal. */
  TRY_CAST
}
