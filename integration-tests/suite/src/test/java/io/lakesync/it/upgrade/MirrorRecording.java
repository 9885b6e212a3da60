package io.lakesync.it.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes one mirror into an upgrade fixture, for {@link StoredMirror} to read.
 *
 * @param uri the mirror's source: a local folder, or a place on the S3 server
 */
record MirrorRecording(Mirror mirror, String uri, Path fixture) {
  /** Parents of a table's nodes, in an order in which a live cluster can take them back. */
  private static final List<String> PARENTS =
      List.of(
          "/PROPERTYSTORE/CONFIGS/TABLE/",
          "/PROPERTYSTORE/SEGMENTS/",
          "/PROPERTYSTORE/SEGMENT_LINEAGE/",
          "/IDEALSTATES/",
          StoredMirror.LEDGERS);

  /** Saves the source as it is now, and the rows that Spark reads from it. */
  void saveSource(Rows rows) {
    saveChangedFiles(StoredMirror.SOURCE);
    saveRows(StoredMirror.ROWS, rows);
  }

  /** As above, after one more commit. */
  void saveLaterCommit(Rows rows) {
    saveChangedFiles(StoredMirror.LATER_COMMIT);
    saveRows(StoredMirror.LATER_ROWS, rows);
  }

  /** Saves what the cluster holds. No task may be at work on the table. */
  void savePinot(Path deepStore, S3Front s3) {
    ObjectNode state = Json.object().put("uri", uri).put("recorded", System.currentTimeMillis());
    state.set("dataSegments", Json.of(mirror.dataSegments()));
    state.set("status", mirror.status());
    state.set("history", mirror.pinot().get("/lakesync/tables/" + mirror.name() + "/history"));
    if (isLocal()) {
      ObjectNode modified = state.putObject("modified");
      sourceFiles()
          .keySet()
          .forEach(name -> modified.put(name, Path.of(uri, name).toFile().lastModified()));
    }
    ObjectNode nodes = state.putObject("nodes");
    addTree("/PROPERTYSTORE/SCHEMAS/" + mirror.name(), nodes);
    PARENTS.forEach(parent -> addTree(parent + mirror.name() + "_OFFLINE", nodes));
    String text = state.toPrettyString().replace(uri, isLocal() ? StoredMirror.LOCAL_FOLDER : uri);
    for (Map.Entry<String, String> address :
        StoredMirror.addresses(mirror.pinot(), s3).entrySet()) {
      text = text.replace(address.getValue(), address.getKey());
    }
    save(StoredMirror.STATE, text.getBytes(UTF_8));
    for (Path segment : Checkout.files(deepStore.resolve(mirror.name()))) {
      save(
          StoredMirror.DEEP_STORE + "/" + segment.getFileName(),
          Unchecked.get(() -> Files.readAllBytes(segment)));
    }
  }

  private void addTree(String path, ObjectNode nodes) {
    String query = "?path=" + StoredMirror.CLUSTER + path;
    String record = new String(mirror.pinot().download("/zk/get" + query), UTF_8);
    if (!record.isEmpty()) {
      nodes.set(path, Json.parse(record));
    }
    for (JsonNode child : mirror.pinot().get("/zk/ls" + query)) {
      addTree(path + "/" + child.asText(), nodes);
    }
  }

  private void saveChangedFiles(String part) {
    sourceFiles()
        .forEach(
            (name, content) -> {
              Path saved = file(StoredMirror.SOURCE + "/" + name);
              if (!Files.exists(saved)
                  || !Arrays.equals(content, Unchecked.get(() -> Files.readAllBytes(saved)))) {
                save(part + "/" + name, content);
              }
            });
  }

  /** Without S3's markers for folders, and Hadoop's checksums of local files. */
  private Map<String, byte[]> sourceFiles() {
    Map<String, byte[]> files = new TreeMap<>();
    if (isLocal()) {
      Checkout.files(Path.of(uri)).stream()
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .forEach(
              file ->
                  files.put(
                      Path.of(uri).relativize(file).toString(),
                      Unchecked.get(() -> Files.readAllBytes(file))));
    } else {
      S3Server.shared().list(uri + "/").stream()
          .filter(object -> !object.endsWith("/"))
          .forEach(
              object ->
                  files.put(object.substring(uri.length() + 1), S3Server.shared().get(object)));
    }
    return files;
  }

  private boolean isLocal() {
    return uri.startsWith("/");
  }

  private void saveRows(String name, Rows rows) {
    JsonNode json = Json.of(Map.of("columns", rows.columns(), "rows", rows.values()));
    save(name, json.toPrettyString().getBytes(UTF_8));
  }

  private void save(String name, byte[] content) {
    Unchecked.run(() -> Files.createDirectories(file(name).getParent()));
    Unchecked.run(() -> Files.write(file(name), content));
  }

  private Path file(String name) {
    return fixture.resolve(mirror.name()).resolve(name);
  }
}
