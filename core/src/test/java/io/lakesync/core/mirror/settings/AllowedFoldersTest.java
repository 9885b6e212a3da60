package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedFoldersTest {
  @TempDir Path machine;
  private Path allowed;
  private Path outside;

  @BeforeEach
  void layOut() throws IOException {
    allowed = Files.createDirectory(machine.resolve("secrets"));
    outside = Files.writeString(machine.resolve("private"), "hunter2");
    Files.writeString(Files.createDirectory(machine.resolve("secrets2")).resolve("key"), "hunter2");
    Files.createSymbolicLink(allowed.resolve("file-link"), outside);
    Files.createSymbolicLink(allowed.resolve("folder-link"), machine);
    Files.createSymbolicLink(
        machine.resolve("link-in"), Files.writeString(allowed.resolve("key"), "mine"));
  }

  static Stream<SettingKey> fileSettings() {
    return Stream.of(SettingKey.values()).filter(key -> key.name().matches(".*_(FILE|JAR)"));
  }

  @ParameterizedTest
  @MethodSource("fileSettings")
  void everySettingThatNamesAFileIsHeldToTheFolders(SettingKey key) {
    TaskType type = key == SettingKey.PAYLOAD_JAR ? TaskType.HUDI : TaskType.ICEBERG;
    Map<String, String> entry = new HashMap<>(Map.of(key.in(type), outside.toString()));
    switch (key.name().substring(0, key.name().indexOf('_'))) {
      case "CATALOG" -> entry.put(SettingKey.NAME.in(type), "sales.orders");
      case "GCS" -> entry.put(SettingKey.URI.in(type), "gs://b/t");
      case "ADLS" -> entry.put(SettingKey.URI.in(type), "abfss://c@a.dfs.test/t");
      default -> entry.put(SettingKey.URI.in(type), "s3a://b/t");
    }

    assertThatThrownBy(() -> MirrorSettings.parse(type, entry))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(key.in(type), "/etc/pinot/secrets", "LAKESYNC_ALLOWED_FOLDERS");
    assertThatThrownBy(() -> MirrorSettings.withoutKeyFiles(type, entry))
        .hasMessageContaining("/etc/pinot/secrets");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "private",
        "secrets/../private",
        "secrets2/key",
        "secrets/file-link",
        "secrets/folder-link/private",
        "secrets/folder-link/absent",
        "secrets/file-link /.",
        "secrets/\0",
        "link-in"
      })
  void aPathThatLeadsOutsideIsRefusedAsIfNothingWereThere(String path) {
    Throwable absent = catchThrowable(() -> token(allowed.toString(), machine + "/absent"));

    assertThatThrownBy(() -> token(allowed.toString(), machine + "/" + path))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("names no file in")
        .hasMessage(absent.getMessage());
  }

  @Test
  void aKubernetesSecretIsReadThroughItsLinksAndRotates() throws IOException {
    Files.createSymbolicLink(allowed.resolve("token"), Path.of("..data/token"));
    for (String version : new String[] {"first", "second"}) {
      Path folder = Files.createDirectory(allowed.resolve(".." + version));
      Files.writeString(folder.resolve("token"), version);
      Files.deleteIfExists(allowed.resolve("..data"));
      Files.createSymbolicLink(allowed.resolve("..data"), folder.getFileName());

      assertThat(token(allowed.toString(), allowed + "/token")).isEqualTo(version);
    }
  }

  @Test
  void aListedFolderMayBeALinkOrAbsent() throws IOException {
    Path link = Files.createSymbolicLink(machine.resolve("mount"), allowed);
    String list = machine + "/absent , " + link + "/";

    assertThat(token(list, link + "/key")).isEqualTo("mine");
    assertThat(token(list, allowed + "/key")).isEqualTo("mine");
    assertThatThrownBy(() -> token(list, link + "/other")).hasMessageContaining("Cannot read");
  }

  @Test
  void theRootAllowsEveryFileAndAnEmptyListNone() {
    assertThat(token("/", outside.toString())).isEqualTo("hunter2");
    assertThatThrownBy(() -> token("", allowed + "/key")).hasMessageContaining("names no file in");
    assertThatThrownBy(() -> AllowedFolders.of("secrets")).hasMessageContaining("relative path");
  }

  private static String token(String folders, String file) {
    TaskType type = TaskType.ICEBERG;
    Map<String, String> entry =
        Map.of(
            SettingKey.NAME.in(type), "sales.orders",
            SettingKey.CATALOG_URI.in(type), "http://127.0.0.1:1",
            SettingKey.CATALOG_TOKEN_FILE.in(type), file);
    return MirrorSettings.parse(type, entry, AllowedFolders.of(folders))
        .location()
        .options()
        .get("lakesync.catalog.token");
  }
}
