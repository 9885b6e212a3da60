package io.lakesync.generator.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.apache.pinot.controller.ControllerConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllerTlsDetectorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          port=9000                                                          | false
          access.protocols=http                                              | false
          port=9000 vip.protocol=https                                       | true
          access.protocols=http,https                                        | true
          access.protocols=http,outer access.protocols.outer.protocol=https  | true
          """)
  void anyListenerOrTheMinionsAddressCounts(String settings, boolean on) {
    Map<String, Object> conf = new HashMap<>();
    for (String setting : settings.split(" ", -1)) {
      String[] pair = setting.split("=", 2);
      conf.put("controller." + pair[0], pair[1]);
    }

    assertThat(ControllerTlsDetector.isOn(new ControllerConf(conf))).isEqualTo(on);
  }
}
