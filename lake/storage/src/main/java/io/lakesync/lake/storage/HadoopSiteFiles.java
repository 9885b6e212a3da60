package io.lakesync.lake.storage;

import io.lakesync.lake.api.LakeException;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads the client settings of an HDFS cluster from the site files in HADOOP_CONF_DIR. */
final class HadoopSiteFiles {
  private HadoopSiteFiles() {}

  static Map<String, String> options() {
    String folder = System.getenv("HADOOP_CONF_DIR");
    Map<String, String> options = new HashMap<>();
    if (folder == null) {
      return options;
    }
    Configuration site = new Configuration(false);
    for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
      site.addResource(new Path(new File(folder, name).toURI()));
    }
    try {
      site.forEach(option -> options.put(option.getKey(), option.getValue()));
    } catch (RuntimeException e) {
      throw new LakeException(
          "Hadoop cannot read core-site.xml or hdfs-site.xml in %s, which HADOOP_CONF_DIR names. Correct the file; Pinot's log says where it is wrong."
              .formatted(folder),
          e);
    }
    return options;
  }
}
