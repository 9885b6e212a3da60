package io.lakesync.it.stores;

import io.lakesync.it.Prerequisites;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The emulators that run on Node.js, which Maven does not bring. */
final class Emulators {
  private static final Path FOLDER = Checkout.ROOT.resolve("integration-tests/emulators");

  private Emulators() {}

  static void requireInstalled() {
    Prerequisites.require(
        Files.isDirectory(FOLDER.resolve("node_modules")),
        "The emulators need Node.js 20 and: npm install --ignore-scripts --no-package-lock --prefix"
            + " integration-tests/emulators");
  }

  static ChildProcess start(String script, Map<String, String> environment, String... arguments) {
    Path folder = Checkout.folder("emulator");
    List<String> command = new ArrayList<>(List.of("node", FOLDER.resolve(script).toString()));
    command.addAll(List.of(arguments));
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("TMPDIR", folder.toString());
    variables.put("XDG_CONFIG_HOME", folder.toString());
    return ChildProcess.start(folder, variables, command);
  }
}
