package io.lakesync.generator.verify;

import java.util.stream.Stream;
import org.apache.pinot.controller.ControllerConf;

/** Tells from a controller's settings whether it is reached over TLS. */
public final class ControllerTlsDetector {
  private ControllerTlsDetector() {}

  /** True if any of its listeners has TLS, or the address that it gives to minions does. */
  public static boolean isOn(ControllerConf conf) {
    Stream<String> listeners =
        conf.getControllerAccessProtocols().stream()
            .map(String::strip)
            .map(name -> conf.getControllerAccessProtocolProperty(name, "protocol", name));
    return Stream.concat(listeners, Stream.of(conf.getControllerVipProtocol()))
        .anyMatch("https"::equalsIgnoreCase);
  }
}
