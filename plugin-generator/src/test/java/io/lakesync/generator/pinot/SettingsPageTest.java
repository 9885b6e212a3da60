package io.lakesync.generator.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.generator.Manual;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/settings.md, and the pages that it leaves keys to, in step with the code. */
class SettingsPageTest {
  private final Manual page = Manual.page("settings.md");
  private final List<Manual.Row> cluster = page.section("The cluster").rows("Key");

  @Test
  void theKeysOfAnEntryAreExactlyThoseInTheTables() {
    List<String> documented =
        Stream.concat(Stream.of(page), page.links().stream())
            .flatMap(each -> each.rows("Key").stream())
            .filter(row -> !cluster.contains(row))
            .flatMap(row -> row.names().stream())
            .toList();
    Set<String> known =
        Stream.of(TaskType.values())
            .flatMap(type -> SettingKey.of(type).stream().map(key -> key.in(type)))
            .collect(Collectors.toSet());

    assertThat(documented.stream().flatMap(SettingsPageTest::spellings)).containsAll(known);
    assertThat(documented).contains(SettingKey.COLUMN_PREFIX + "<pinot column>");
    assertThat(documented)
        .filteredOn(name -> !name.endsWith("*") && !name.endsWith(">"))
        .filteredOn(name -> spellings(name).noneMatch(known::contains))
        .containsExactly("minionInstanceTag");
  }

  @Test
  void everyTaskTypeIsNamed() {
    assertThat(TaskType.values()).allMatch(type -> page.text().contains(type.pinotName()));
  }

  @Test
  void settingAKeyToItsStatedDefaultChangesNothing() {
    String uri = SettingKey.URI.in(TaskType.DELTA);
    MirrorSettings unset = MirrorSettings.parse(TaskType.DELTA, Map.of(uri, "/t"));

    assertThat(page.section("The mirror").rows("Key", "Default"))
        .filteredOn(row -> row.cells().get(1).matches("`.+`|\\d+"))
        .hasSizeGreaterThanOrEqualTo(3)
        .allSatisfy(
            row -> {
              String stated = row.cells().get(1).replace("`", "");
              Map<String, String> entry = Map.of(uri, "/t", row.names().get(0), stated);
              assertThat(MirrorSettings.parse(TaskType.DELTA, entry)).isEqualTo(unset);
            });
  }

  @Test
  void theClustersKeysAndDefaultsAreThoseInTheTable() {
    Map<String, String> defaults =
        cluster.stream()
            .collect(
                Collectors.toMap(r -> r.names().get(0), r -> r.cells().get(1).split(",", 2)[0]));

    assertThat(defaults)
        .containsOnlyKeys(ClusterSettings.KEYS)
        .containsEntry("lakesync.graceSeconds", "" + SwapCleanupDelays.DEFAULT.grace().toSeconds())
        .containsEntry(
            "lakesync.tombstoneSeconds", "" + SwapCleanupDelays.DEFAULT.tombstone().toSeconds());
  }

  /** The pages leave the format out of a source's keys, or the whole prefix. */
  private static Stream<String> spellings(String name) {
    return Stream.of(TaskType.values())
        .flatMap(
            type ->
                Stream.of(
                    name.replace("<format>", type.format()),
                    type.key(name.replaceAll("^\\.", ""))));
  }
}
