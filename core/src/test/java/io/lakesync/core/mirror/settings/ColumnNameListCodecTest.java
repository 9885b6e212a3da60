package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnNameListCodecTest {
  @Test
  void spacesAndStrayCommasDoNotMatter() {
    assertThat(ColumnNameListCodec.parse(" ssn ,unit price,, `a,b` ,"))
        .contains(List.of("ssn", "unit price", "a,b"));
    assertThat(ColumnNameListCodec.parse("")).contains(List.of());
  }

  @Test
  void anyNameIsReadAsItWasWritten() {
    List<String> names = List.of("plain", "a,b", "tick`s", " padded ", "`");
    assertThat(ColumnNameListCodec.parse(ColumnNameListCodec.format(names))).contains(names);
  }

  @Test
  void aStrayBackquoteIsNoList() {
    assertThat(ColumnNameListCodec.parse("a, `b")).isEmpty();
    assertThat(ColumnNameListCodec.parse("`a`b")).isEmpty();
  }
}
