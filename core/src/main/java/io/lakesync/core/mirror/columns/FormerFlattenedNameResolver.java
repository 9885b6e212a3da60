package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Translates a flattened name with former names in it to the present one: {@code address_city} to
 * {@code home_town}, say. Both are without the renaming of prefixes.
 */
record FormerFlattenedNameResolver(
    List<Field> columns, FormerNames formerNames, ComplexTypeOptions options) {

  /**
   * A flattened name as it is now.
   *
   * @param field the column or struct field that it means, or whose key it means
   */
  record PresentName(String name, Field field) {}

  ComplexTypeOptions withPresentNamesToUnnest() {
    return new ComplexTypeOptions(
        options.delimiter(),
        options.fieldsToUnnest().stream().map(this::presentName).toList(),
        options.listsAsJson(),
        options.prefixesToRename());
  }

  /** One for each field that the name can mean. Empty if nothing in the source was renamed. */
  List<PresentName> presentNames(String name) {
    return formerNames.equals(FormerNames.NONE) ? List.of() : among(columns, name);
  }

  private String presentName(String name) {
    List<PresentName> meanings = presentNames(name);
    return meanings.size() == 1 ? meanings.get(0).name() : name;
  }

  private List<PresentName> among(List<Field> fields, String name) {
    List<PresentName> found = new ArrayList<>();
    for (Field field : fields) {
      for (String own :
          Stream.concat(Stream.of(field.name()), formerNames.namesOf(field).stream()).toList()) {
        String prefix = own + options.delimiter();
        if (name.equalsIgnoreCase(own)) {
          found.add(new PresentName(field.name(), field));
        } else if (ComplexTypeOptions.startsWithIgnoringCase(name, prefix)) {
          for (PresentName rest : inside(field, field.type(), name.substring(prefix.length()))) {
            found.add(
                new PresentName(field.name() + options.delimiter() + rest.name(), rest.field()));
          }
        }
      }
    }
    return found;
  }

  private List<PresentName> inside(Field field, Type type, String rest) {
    return switch (type.kind()) {
      case STRUCT -> among(type.children(), rest);
      case LIST -> inside(field, type.child(0), rest);
      case MAP, VARIANT -> List.of(new PresentName(rest, field));
      default -> List.of();
    };
  }
}
