package io.lakesync.core.filter;

import io.lakesync.core.mirror.paths.PathParser;
import io.lakesync.core.mirror.paths.PathStep;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Quotes the names in a filter that Spark accepts and Calcite does not. A path such as {@code
 * payload:items[0].order} becomes one quoted identifier. So do columns named {@code date}, {@code
 * time} and {@code timestamp}, which Calcite reserves.
 */
final class FilterNameQuoter {
  /** Starts an identifier that holds a path. It is invisible in Calcite's error messages. */
  private static final String PATH_MARK = "\u2060";

  private static final String LETTER = "[A-Za-z0-9_$\\x{A1}-\\x{10FFFF}]";
  private static final String NAME =
      "(?:(?![0-9])%s++|%s)".formatted(LETTER, PathParser.QUOTED_NAME);
  private static final String PATH =
      "(?<!%1$s)%2$s(?:\\.%2$s|:(?:%1$s++|%2$s)|:?%3$s)++"
          .formatted(LETTER, NAME, PathParser.SUBSCRIPT);

  /** Group 1 is a path. Group 2 is what to skip: quoted text, comments and a cast's type. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "("
              + PATH
              + ")|('[^']*'|`[^`]*`|\"[^\"]*\"|(?:--|//)[^\\r"
              + "\\n"
              + "]*|/\\*.*?\\*/|(?:\\bAS\\s|::)\\s*\\w+)|\\b(?:date|time|timestamp)\\b(?!\\s*['(])",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);

  private FilterNameQuoter() {}

  static String quoteNames(String sql, String quote) {
    return TOKEN.matcher(sql).replaceAll(token -> Matcher.quoteReplacement(quoted(token, quote)));
  }

  /** The steps that one identifier of the quoted filter stands for. */
  static List<PathStep> steps(String identifier) {
    List<PathStep> plain = List.of(new PathStep.Key(identifier));
    return identifier.startsWith(PATH_MARK)
        ? PathParser.parse(identifier.substring(PATH_MARK.length())).orElse(plain)
        : plain;
  }

  private static String quoted(MatchResult token, String quote) {
    if (token.group(2) != null) {
      return token.group();
    }
    String mark = token.group(1) == null ? "" : PATH_MARK;
    return quote + mark + token.group().replace(quote, quote + quote) + quote;
  }
}
