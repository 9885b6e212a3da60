package io.lakesync.lake.iceberg.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Checks a GET request's signature as an AWS service other than S3 does. It follows AWS's
 * description of Signature Version 4, and uses no code of the SDK that signs.
 */
record SigV4SignatureChecker(String accessKey, String secretKey, String region, String service) {
  private static final Pattern AUTHORIZATION =
      Pattern.compile(
          "AWS4-HMAC-SHA256 Credential=(.+), ?SignedHeaders=(.+), ?Signature=([0-9a-f]{64})");

  /** The function gives a header's value, or an empty text. */
  boolean accepts(URI received, UnaryOperator<String> header) {
    Matcher claim = AUTHORIZATION.matcher(header.apply("authorization"));
    if (!claim.matches() || !Arrays.asList(claim.group(2).split(";")).contains("host")) {
      return false;
    }
    String time = header.apply("x-amz-date");
    String scope = String.join("/", time.substring(0, 8), region, service, "aws4_request");
    String canonical =
        String.join(
            "\n",
            "GET",
            // The path as it was sent is escaped once more.
            escape(received.getRawPath()).replace("%2F", "/"),
            canonicalQuery(Objects.toString(received.getRawQuery(), "")),
            Arrays.stream(claim.group(2).split(";"))
                .map(name -> name + ":" + header.apply(name).strip() + "\n")
                .collect(joining()),
            claim.group(2),
            sha256(""));
    byte[] key = ("AWS4" + secretKey).getBytes(UTF_8);
    for (String part : scope.split("/", -1)) {
      key = hmac(key, part);
    }
    byte[] signature =
        hmac(key, String.join("\n", "AWS4-HMAC-SHA256", time, scope, sha256(canonical)));
    return claim.group(1).equals(accessKey + "/" + scope)
        && claim.group(3).equals(HexFormat.of().formatHex(signature));
  }

  private static String canonicalQuery(String query) {
    return Arrays.stream(query.split("&"))
        .filter(parameter -> !parameter.isEmpty())
        .map(parameter -> parameter.split("=", 2))
        .map(pair -> pair[0] + "=" + escape(URLDecoder.decode(pair[1], UTF_8)))
        .sorted()
        .collect(joining("&"));
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  private static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  private static byte[] hmac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }
}
