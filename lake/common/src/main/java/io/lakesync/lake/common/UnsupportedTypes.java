package io.lakesync.lake.common;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;

/** What every format does with a type that it cannot read. */
public final class UnsupportedTypes {
  private UnsupportedTypes() {}

  /** A column is read whole or not at all, so one unsupported child makes its parent so too. */
  public static Type spreadTo(Type parent) {
    return parent.children().stream().anyMatch(child -> child.type().kind() == Kind.UNSUPPORTED)
        ? Type.unsupported(parent.toString())
        : parent;
  }

  public static void check(Field column) {
    if (column.type().kind() == Kind.UNSUPPORTED) {
      throw Refusal.ofColumn(
          column.name(),
          "has the type %s, which cannot be mirrored. Leave it out of the Pinot schema."
              .formatted(column.type()));
    }
  }
}
