package io.lakesync.generator.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The status page, with its style and script inside. It holds no data: the script asks the
 * endpoints, as whoever logs in.
 *
 * @param policy a content security policy that allows that style and script, and nothing else
 */
public record StatusPageAssets(String html, String policy) {
  public static StatusPageAssets load() {
    String style = resource("page.css");
    String script =
        Stream.of("plot.js", "card.js", "redraw.js", "login.js", "page.js")
            .map(StatusPageAssets::resource)
            .collect(Collectors.joining());
    return new StatusPageAssets(
        resource("page.html")
            .replace("<style></style>", "<style>" + style + "</style>")
            .replace("<script></script>", "<script>" + script + "</script>"),
        String.join(
            "; ",
            "default-src 'none'",
            "style-src " + hash(style),
            "script-src " + hash(script),
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'"));
  }

  /** A browser hashes the text after it has changed Windows' line ends. */
  private static String resource(String name) {
    try (InputStream in = requireNonNull(StatusPageAssets.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
