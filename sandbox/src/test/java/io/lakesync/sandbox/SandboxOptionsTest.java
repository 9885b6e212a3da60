package io.lakesync.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxOptionsTest {
  private static SandboxOptions parse(String line) {
    return SandboxOptions.parse(List.of(line.split(" ")));
  }

  @Test
  void runsOneOfEveryRoleByDefault() {
    SandboxOptions options = SandboxOptions.parse(List.of());

    assertThat(ClusterRole.values()).allMatch(role -> options.count(role) == 1);
    assertThat(options.port()).isEqualTo(9000);
    assertThat(options.dir()).isEmpty();
  }

  @Test
  void serversMaskUnlessToldNotTo() {
    assertThat(parse("--servers 2").masks()).isTrue();
    assertThat(parse("--no-masks --servers 2").masks()).isFalse();
  }

  @Test
  void runsOnlyTheNamedRoles() {
    SandboxOptions options = parse("--roles MINION,broker --minions=2 --zookeeper localhost:2181");

    assertThat(List.of(ClusterRole.values())).map(options::count).containsExactly(0, 0, 1, 0, 2);
    assertThat(options.zookeeperPort()).hasValue(2181);
  }

  @Test
  void keepsEqualsSignsInASettingsValue() {
    SandboxOptions options = parse("--set a=b=c --set=zk.session.timeout=3000");

    assertThat(options.settings()).isEqualTo(Map.of("a", "b=c", "zk.session.timeout", "3000"));
    assertThat(options.sessionTimeoutMillis()).isEqualTo(3000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--prot 1 | no option \"--prot\"",
        "--port | --port needs a value",
        "--port 70000 | from 0 to 65535",
        "--servers many | --servers takes a number",
        "--roles chef | no role \"chef\"",
        "--roles server | --zookeeper",
        "--zookeeper zk.invalid:2181 | loopback",
        "--name ../up | --name takes",
        "--no-masks=true | takes no value",
        "--set key | KEY=VALUE"
      })
  void namesWhatIsWrong(String line, String message) {
    assertThatThrownBy(() -> parse(line))
        .isInstanceOf(SandboxStartException.class)
        .hasMessageContaining(message);
  }
}
