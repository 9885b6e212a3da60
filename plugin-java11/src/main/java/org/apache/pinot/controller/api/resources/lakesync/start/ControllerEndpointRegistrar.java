package org.apache.pinot.controller.api.resources.lakesync.start;

import io.lakesync.java11.JavaVersionCheck;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import javax.ws.rs.Path;
import javax.ws.rs.core.Feature;
import javax.ws.rs.core.FeatureContext;
import javax.ws.rs.ext.Provider;
import org.slf4j.LoggerFactory;

/**
 * Registers the plugin's resources and filters, if this Java can load them. Jersey's own scan must
 * not find them: it would stop the controller at the first class that is too new.
 */
@Provider
public final class ControllerEndpointRegistrar implements Feature {
  private static final String VERSIONED = "META-INF/versions/" + JavaVersionCheck.NEEDED + "/";
  private static final String RESOURCES = VERSIONED + "org/apache/pinot/controller/api/resources/";
  private static final String CLASS = ".class";

  @Override
  public boolean configure(FeatureContext context) {
    if (!JavaVersionCheck.check("controller")) {
      return false;
    }
    try {
      for (String name : classNames()) {
        Class<?> type = Class.forName(name, false, getClass().getClassLoader());
        if (type.isAnnotationPresent(Path.class) || type.isAnnotationPresent(Provider.class)) {
          context.register(type);
        }
      }
      return true;
    } catch (IOException | URISyntaxException | ClassNotFoundException e) {
      LoggerFactory.getLogger(getClass())
          .error("LakeSync cannot read its own jar. Put pinot-lakesync.jar back as it came.", e);
      return false;
    }
  }

  private List<String> classNames() throws IOException, URISyntaxException {
    File own = new File(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(own)) {
      return jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith(RESOURCES) && name.endsWith(CLASS))
          .map(name -> name.substring(VERSIONED.length(), name.length() - CLASS.length()))
          .map(name -> name.replace('/', '.'))
          .collect(Collectors.toList());
    }
  }
}
