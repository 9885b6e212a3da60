package io.lakesync.core.mirror.schema;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.SourceFieldFinder;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Chooses a Pinot name and type for each source column, with a notice for any that it omits or
 * renames.
 */
public final class PinotColumnChooser {
  // Pinot puts a column's name in file names, property keys and comma-separated lists, unescaped.
  private static final Pattern ILLEGAL_CHARACTERS = Pattern.compile("[^\\w.-]+");
  private static final int MAX_NAME_LENGTH = 200;

  private final List<InferredSchemaColumn> chosen = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();
  // Newer Pinot refuses two names that differ only in letter case.
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> sourceNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /**
   * Chooses columns for some of a source's fields. The format's bookkeeping fields get none.
   *
   * @param fields all of the source's columns
   * @param wanted those that should get a column. A nested field is named by its path
   * @param requested the user's own {@code lakesync.column.*} settings, each of which adds a column
   * @param existing the names of the columns that the Pinot schema already has
   */
  public PinotColumnChooser(
      List<Field> fields,
      List<Field> wanted,
      Map<String, String> requested,
      Collection<String> existing) {
    fields.forEach(field -> sourceNames.add(field.name()));
    taken.addAll(existing);
    SourceFieldFinder available = new SourceFieldFinder(fields);
    Set<Field> used = new HashSet<>();
    requested.forEach(
        (name, source) -> {
          List<Field> path = available.find(source);
          addRequested(name, source, path);
          if (path.size() == 1) {
            used.add(path.get(0));
          }
        });
    wanted.stream().filter(f -> !f.bookkeeping() && !used.contains(f)).forEach(this::add);
  }

  public List<InferredSchemaColumn> chosen() {
    return chosen;
  }

  public List<String> notices() {
    return notices;
  }

  private void addRequested(String name, String source, List<Field> path) {
    String setting = SettingKey.COLUMN_PREFIX + name;
    if (!isLegalName(name)) {
      throw new Refusal(
          setting + " names a column that Pinot cannot have. Use " + legalName(name) + ".");
    }
    if (path.isEmpty()) {
      throw new Refusal(
          "%s is \"%s\", but the source has no such column or struct field."
              .formatted(setting, source));
    }
    Field field = path.get(path.size() - 1);
    PinotType type =
        TypeCompatibility.declared(field.type())
            .orElseThrow(() -> new Refusal(setting + " must go: " + unreadable(field)));
    taken.add(name);
    chosen.add(new InferredSchemaColumn(name, type, false, source, field.type()));
  }

  private void add(Field field) {
    Optional<PinotType> type = TypeCompatibility.declared(field.type());
    if (type.isEmpty()) {
      notices.add(
          "Left out column \"" + field.name() + "\": " + unreadable(field) + otherFields(field));
    } else if (!field.name().equals(field.name().strip())) {
      notices.add(
          "Left out column \"%s\": its name starts or ends with a space. A setting can name it in backticks."
              .formatted(field.name()));
    } else if (isLegalName(field.name()) && taken.add(field.name())) {
      chosen.add(
          new InferredSchemaColumn(field.name(), type.get(), false, field.name(), field.type()));
    } else {
      String name = freeName(legalName(field.name()));
      notices.add("Column \"%s\" is named %s in Pinot.".formatted(field.name(), name));
      chosen.add(new InferredSchemaColumn(name, type.get(), false, field.name(), field.type()));
    }
  }

  private String freeName(String wanted) {
    String name = wanted;
    for (int number = 2; sourceNames.contains(name) || !taken.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  private static boolean isLegalName(String name) {
    return !name.isEmpty()
        && name.length() <= MAX_NAME_LENGTH
        && !ILLEGAL_CHARACTERS.matcher(name).find();
  }

  private static String legalName(String name) {
    String clean = ILLEGAL_CHARACTERS.matcher(name).replaceAll(" ").strip().replace(' ', '_');
    return clean.isEmpty() ? "col" : clean.substring(0, Math.min(clean.length(), MAX_NAME_LENGTH));
  }

  private static String otherFields(Field field) {
    return field.type().kind() == Type.Kind.STRUCT
        ? " To mirror one of its other fields, set %s<name>=%s.<field>."
            .formatted(SettingKey.COLUMN_PREFIX, field.name())
        : "";
  }

  private static String unreadable(Field field) {
    return "LakeSync cannot read the type " + field.type() + ".";
  }
}
