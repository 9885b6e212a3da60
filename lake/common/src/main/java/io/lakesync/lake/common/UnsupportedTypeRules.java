package io.lakesync.lake.common;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;

/** The rules that all formats share for column types that LakeSync cannot read. */
public final class UnsupportedTypeRules {
  private UnsupportedTypeRules() {}

  /**
   * Makes a nested type unsupported if any of its children is, since a column is read whole or not
   * at all.
   */
  public static Type propagateToParent(Type parent) {
    return parent.children().stream().anyMatch(child -> child.type().kind() == Kind.UNSUPPORTED)
        ? Type.unsupported(parent.toString())
        : parent;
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
