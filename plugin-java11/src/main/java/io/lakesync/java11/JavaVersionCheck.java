package io.lakesync.java11;

import java.util.jar.JarFile;
import org.slf4j.LoggerFactory;

/** Checks that the running Java is new enough to load the plugin. */
public final class JavaVersionCheck {
  /** The plugin's classes lie in this version's folder of the multi-release jar. */
  public static final int NEEDED = 17;

  private JavaVersionCheck() {}

  /** Returns whether Java is new enough, and logs an error if it is not. */
  public static boolean check(String role) {
    int running = JarFile.runtimeVersion().feature();
    if (running < NEEDED) {
      LoggerFactory.getLogger(JavaVersionCheck.class)
          .error(
              "LakeSync is off: it needs Java {} or newer, and this {} runs on Java {}. Restart it"
                  + " on a newer Java.",
              NEEDED,
              role,
              running);
    }
    return running >= NEEDED;
  }
}
