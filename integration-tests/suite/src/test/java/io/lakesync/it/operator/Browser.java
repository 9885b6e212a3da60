package io.lakesync.it.operator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.security.auth.module.UnixSystem;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** One tab of a headless Chromium that can reach only loopback, driven over its DevTools pipe. */
final class Browser implements AutoCloseable {
  /** The pipe is descriptors 3 and 4, and ends each message with NUL instead of a line feed. */
  private static final String AS_LINES =
      "stdbuf -o0 tr '\\n' '\\0' | \"$@\" 3<&0 4>&1 0</dev/null 1>&2 | stdbuf -o0 tr '\\0' '\\n'";

  private final Path folder = Checkout.folder("chromium");
  private final List<JsonNode> events = new ArrayList<>();
  private final ChildProcess process;
  private final String session;
  private int calls;

  Browser() {
    List<String> command = new ArrayList<>(List.of("sh", "-c", AS_LINES, "sh"));
    command.addAll(
        List.of(
            Programs.find("chromium"),
            "--headless",
            "--remote-debugging-pipe",
            "--user-data-dir=" + folder.resolve("profile"),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--hide-scrollbars",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-features=MediaRouter",
            // The secured clusters' certificate is their own.
            "--ignore-certificate-errors"));
    if (new UnixSystem().getUid() == 0) {
      command.add("--no-sandbox");
    }
    process = ChildProcess.start(folder, Map.of(), command);
    String tab =
        send(Json.object(), "Target.createTarget", Map.of("url", "about:blank"))
            .get("targetId")
            .asText();
    session =
        send(Json.object(), "Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .asText();
    for (String domain : List.of("Runtime", "Network", "Audits")) {
      call(domain + ".enable", Map.of());
    }
    resize(1180);
  }

  void resize(int width) {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 600, "deviceScaleFactor", 1, "mobile", false));
  }

  void open(String url) {
    call("Page.navigate", Map.of("url", url));
  }

  /** Leaves the page's requests unanswered from now on, as a frozen server would, or ends that. */
  void holdRequests(boolean hold) {
    call(hold ? "Fetch.enable" : "Fetch.disable", Map.of());
  }

  /** The value of a JavaScript expression in the page, once it has settled. */
  JsonNode evaluate(String expression) {
    JsonNode answer =
        call(
            "Runtime.evaluate",
            Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
    if (answer.has("exceptionDetails")) {
      throw new IllegalStateException(answer.toString());
    }
    return answer.at("/result/value");
  }

  /** What a reader sees of the page. */
  String text() {
    return evaluate("document.body?.innerText ?? ''").asText();
  }

  void awaitText(String text) {
    Eventually.holds(
        "the page shows " + text + " (see " + folder + ")", () -> text().contains(text));
  }

  void type(String id, String text) {
    evaluate("document.getElementById('%s').select()".formatted(id));
    call("Input.insertText", Map.of("text", text));
  }

  /** The parameters of the DevTools events of one kind so far. */
  List<JsonNode> events(String method) {
    return events.stream()
        .filter(event -> event.path("method").asText().equals(method))
        .map(event -> event.get("params"))
        .toList();
  }

  /** Leaves a picture of the whole page in the test's folder. */
  void photograph() {
    JsonNode size = call("Page.getLayoutMetrics", Map.of()).get("cssContentSize");
    Map<String, Object> clip =
        Map.of(
            "x", 0, "y", 0, "width", size.get("width"), "height", size.get("height"), "scale", 1);
    JsonNode picture =
        call("Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip));
    byte[] png = Base64.getDecoder().decode(picture.get("data").asText());
    Unchecked.run(() -> Files.write(folder.resolve("page.png"), png));
  }

  @Override
  public void close() {
    process.close();
  }

  private JsonNode call(String method, Map<String, ?> parameters) {
    return send(Json.object().put("sessionId", session), method, parameters);
  }

  private JsonNode send(ObjectNode message, String method, Map<String, ?> parameters) {
    message.put("id", ++calls).put("method", method).set("params", Json.of(parameters));
    process.writeLine(message.toString());
    while (true) {
      JsonNode reply = Json.parse(process.readLine());
      if (reply.path("id").asInt() != calls) {
        events.add(reply);
      } else if (reply.has("error")) {
        throw new IllegalStateException(method + ": " + reply);
      } else {
        return reply.get("result");
      }
    }
  }
}
