package io.lakesync.core.mirror.columns;

import static io.lakesync.core.mirror.columns.ComplexTypeOptions.startsWithIgnoringCase;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.paths.PathParser;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Looks up source fields by the names that a {@code complexTypeConfig} gives them, such as {@code
 * address_city}. A result is a {@linkplain ResolvedFieldPaths resolved path}, which is empty if the
 * source has no such thing.
 */
public final class FlattenedFieldFinder {
  private final ComplexTypeOptions options;
  private final List<Field> fields;
  private final FormerNames formerNames;
  private final SourceFieldFinder columns;
  private final List<NamedPath> leaves = new ArrayList<>();

  /** Every column and struct field, by its final name. Only a name with one path can be used. */
  private final Map<String, List<List<Field>>> pathsByName = new LinkedHashMap<>();

  private final ColumnNameLookup<String> names;

  /** The maps and variants, whose keys no schema lists. Their names are not yet renamed. */
  private final List<NamedPath> keyed = new ArrayList<>();

  /** The elements of the lists in {@code fieldsToUnnest}. Their names are not yet renamed. */
  private final List<NamedPath> unnested = new ArrayList<>();

  /** A flattened name, and the path to its value. */
  public record NamedPath(String name, List<Field> path) {
    public Type type() {
      return ResolvedFieldPaths.leafType(path);
    }
  }

  /**
   * Flattens a source's columns.
   *
   * @throws Refusal unless each of {@code fieldsToUnnest} names one list
   */
  public FlattenedFieldFinder(List<Field> fields, ComplexTypeOptions options) {
    this(fields, options, FormerNames.NONE);
  }

  /** Also finds a field by a flattened name that it had before it, or its struct, was renamed. */
  public FlattenedFieldFinder(
      List<Field> fields, ComplexTypeOptions declared, FormerNames formerNames) {
    this.fields = fields;
    this.formerNames = formerNames;
    this.options =
        new FormerFlattenedNameResolver(fields, formerNames, declared).withPresentNamesToUnnest();
    this.columns = new SourceFieldFinder(fields, formerNames);
    fields.forEach(field -> flatten(field.name(), List.of(field)));
    this.names = new ColumnNameLookup<>(List.copyOf(pathsByName.keySet()), name -> name);
    options.fieldsToUnnest().forEach(this::requireOneList);
  }

  /** The columns that are left once all structs and unnested lists are opened, in their order. */
  public List<NamedPath> leaves() {
    return leaves;
  }

  /** Whether several fields get this name, so that no Pinot column can use it. */
  public boolean isAmbiguous(String name) {
    return pathsByName.getOrDefault(name, List.of()).size() > 1;
  }

  FlattenedFieldFinder withoutFormerNames() {
    return new FlattenedFieldFinder(fields, options);
  }

  /** The path to the elements of each unnested list. A list comes before those inside it. */
  List<List<Field>> unnestedElements() {
    return unnested.stream().map(NamedPath::path).toList();
  }

  /** Whether a column or struct field has this very name. */
  boolean hasExactly(String name) {
    return pathsByName.containsKey(name);
  }

  /** Whether the path ends at a list that is neither unnested nor an element of one that is. */
  boolean endsAtIntactList(List<Field> path) {
    return ResolvedFieldPaths.leafType(path).kind() == Kind.LIST
        && !isUnnested(path)
        && !unnestedElements().contains(path);
  }

  /**
   * Finds a flattened name. A column or struct field wins over a former name, and that over the key
   * of a map or a variant.
   */
  List<Field> findName(String name) {
    List<List<Field>> paths =
        names
            .find(name)
            .map(pathsByName::get)
            .or(() -> byFormerName(name))
            .orElseGet(() -> keys(name));
    if (paths.size() > 1) {
      throw new Refusal(
          ("complexTypeConfig gives the name \"%s\" to each of %s. Change its delimiter or"
                  + " prefixesToRename, or name the source with a %s* setting.")
              .formatted(
                  name,
                  paths.stream().map(ResolvedFieldPaths::text).toList(),
                  SettingKey.COLUMN_PREFIX));
    }
    return paths.isEmpty() ? List.of() : paths.get(0);
  }

  /**
   * Finds a path as {@link SourceFieldFinder} does, except that an unnested list stands for the
   * row's element of it. Only an index, as in {@code items[0]}, still goes into the whole list.
   */
  List<Field> findPath(String text) {
    List<Field> throughElement =
        PathParser.parse(text)
            .map(steps -> follow(columns.find(steps.subList(0, 1)), steps.subList(1, steps.size())))
            .filter(ResolvedFieldPaths::passesUnnesting)
            .orElse(List.of());
    List<Field> path = throughElement.isEmpty() ? columns.find(text) : throughElement;
    return isUnnested(path) ? valueOfUnnested(path) : path;
  }

  private void flatten(String name, List<Field> path) {
    boolean unnests =
        ResolvedFieldPaths.leafType(path).kind() == Kind.LIST
            && options.fieldsToUnnest().stream().anyMatch(name::equalsIgnoreCase);
    NamedPath value = new NamedPath(options.renamed(name), unnests ? valueOfUnnested(path) : path);
    pathsByName.computeIfAbsent(value.name(), absent -> new ArrayList<>()).add(value.path());
    NamedPath opened = new NamedPath(name, unnests ? ResolvedFieldPaths.withUnnesting(path) : path);
    if (unnests) {
      unnested.add(opened);
    }
    switch (opened.type().kind()) {
      case STRUCT -> {
        for (Field child : opened.type().children()) {
          flatten(name + options.delimiter() + child.name(), append(opened.path(), child));
        }
      }
      case MAP, VARIANT -> {
        keyed.add(opened);
        leaves.add(value);
      }
      default -> leaves.add(value);
    }
  }

  /**
   * What an unnested list's own name stands for, as in Pinot: the element, unless that is flattened
   * into other names, and then the whole list.
   */
  private static List<Field> valueOfUnnested(List<Field> list) {
    Kind element = ResolvedFieldPaths.leafType(list).child(0).kind();
    return element == Kind.STRUCT || element == Kind.MAP
        ? list
        : ResolvedFieldPaths.withUnnesting(list);
  }

  private boolean isUnnested(List<Field> list) {
    return unnested.stream().anyMatch(e -> e.path().subList(0, e.path().size() - 1).equals(list));
  }

  private Optional<List<List<Field>>> byFormerName(String name) {
    FormerFlattenedNameResolver translator =
        new FormerFlattenedNameResolver(fields, formerNames, options);
    List<List<Field>> paths =
        beforePrefixRenaming(name)
            .flatMap(original -> translator.presentNames(original).stream())
            .flatMap(this::pathsOf)
            .distinct()
            .toList();
    return Optional.of(paths).filter(found -> !found.isEmpty());
  }

  /**
   * Another field may have the same flattened name, so only paths through the renamed one count.
   */
  private Stream<List<Field>> pathsOf(FormerFlattenedNameResolver.PresentName present) {
    String name = options.renamed(present.name());
    return Stream.concat(pathsByName.getOrDefault(name, List.of()).stream(), keys(name).stream())
        .filter(path -> path.contains(present.field()));
  }

  /** The flattened names that {@code prefixesToRename} turns into this one. */
  private Stream<String> beforePrefixRenaming(String name) {
    Stream<String> beforeRenaming =
        options.prefixesToRename().stream()
            .filter(rename -> startsWithIgnoringCase(name, rename.replacement()))
            .map(rename -> rename.prefix() + name.substring(rename.replacement().length()));
    return Stream.concat(Stream.of(name), beforeRenaming)
        .filter(original -> options.renamed(original).equalsIgnoreCase(name));
  }

  /** The paths into maps and variants that end up with this name. */
  private List<List<Field>> keys(String name) {
    return beforePrefixRenaming(name)
        .flatMap(original -> keyed.stream().map(container -> key(container, original)))
        .filter(path -> !path.isEmpty())
        .distinct()
        .toList();
  }

  /**
   * A delimiter in the rest of the name is a further step if it can be, or else part of the key.
   */
  private List<Field> key(NamedPath container, String name) {
    String prefix = container.name() + options.delimiter();
    if (!startsWithIgnoringCase(name, prefix)) {
      return List.of();
    }
    String rest = name.substring(prefix.length());
    List<PathStep> steps =
        Arrays.stream(rest.split(Pattern.quote(options.delimiter()), -1))
            .<PathStep>map(PathStep.Key::new)
            .toList();
    Optional<List<PathStep>> integerKey = PathParser.parse("map[" + rest + "]");
    return Stream.of(
            steps,
            List.<PathStep>of(new PathStep.Key(rest)),
            integerKey.map(parsed -> parsed.subList(1, parsed.size())).orElse(steps))
        .map(candidate -> follow(container.path(), candidate))
        .filter(path -> !path.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<Field> follow(List<Field> start, List<PathStep> steps) {
    List<Field> path = start;
    for (int i = 0; i < steps.size() && !path.isEmpty(); i++) {
      List<Field> parent =
          isUnnested(path) && !(steps.get(i) instanceof PathStep.Index)
              ? ResolvedFieldPaths.withUnnesting(path)
              : path;
      path =
          columns
              .step(parent.get(parent.size() - 1), steps.get(i))
              .map(next -> append(parent, next))
              .orElse(List.of());
    }
    return path;
  }

  private void requireOneList(String name) {
    if (options.fieldsToUnnest().stream().filter(name::equalsIgnoreCase).count() > 1) {
      throw new Refusal("fieldsToUnnest has \"%s\" twice. Remove one.".formatted(name));
    }
    long lists = unnested.stream().filter(list -> list.name().equalsIgnoreCase(name)).count();
    if (lists > 1) {
      throw new Refusal(
          "fieldsToUnnest has \"%s\", which could mean several lists. Change the delimiter."
              .formatted(name));
    }
    if (lists == 0) {
      List<Field> found = findName(options.renamed(name));
      throw new Refusal(
          ("fieldsToUnnest has \"%s\", %s.%s Name a list that is a column or a struct's field, as"
                  + " in order%sitems; for a list in another list's elements, name both.")
              .formatted(
                  name,
                  found.isEmpty()
                      ? "but the source has no such list"
                      : "which cannot be unnested: the source's \"%s\" is %s"
                          .formatted(
                              ResolvedFieldPaths.text(found), ResolvedFieldPaths.leafType(found)),
                  found.isEmpty() ? FormerNames.UNKNOWN_RENAME : "",
                  options.delimiter()));
    }
  }

  private static List<Field> append(List<Field> path, Field step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
