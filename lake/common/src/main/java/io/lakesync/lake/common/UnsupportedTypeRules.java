package io.lakesync.lake.common;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;

/** The rules that all formats share for column types that LakeSync cannot read. */
public final class UnsupportedTypeRules {
  private UnsupportedTypeRules() {}

  public static boolean isOrContainsUnsupported(Type type) {
    return type.kind() == Kind.UNSUPPORTED
        || type.children().stream().anyMatch(child -> isOrContainsUnsupported(child.type()));
  }

  public static void requireSupported(Field column) {
    if (column.type().kind() == Kind.UNSUPPORTED) {
      throw ReadRefusedException.ofColumn(
          column.name(),
          "has the type %s, which cannot be mirrored. Leave it out of the Pinot schema."
              .formatted(column.type()));
    }
  }
}
