package io.lakesync.lake.catalogs.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.catalogs.client.DottedNameParser;
import java.net.URLEncoder;
import java.util.List;

/**
 * The dotted name of a schema or a table, and the API's paths that contain it.
 *
 * @param parts the catalog, the schema and perhaps the table, each encoded for a URL
 */
record UnityApiPaths(List<String> parts) {
  static UnityApiPaths parse(String name) {
    return new UnityApiPaths(
        DottedNameParser.parts(name).stream().map(UnityApiPaths::encode).toList());
  }

  String tablePath() {
    return "tables/" + String.join(".", parts);
  }

  String deltaApiPath() {
    return "delta/v1/catalogs/%s/schemas/%s/tables/%s"
        .formatted(parts.get(0), parts.get(1), parts.get(2));
  }

  /** With a length of 0, the server chooses how long a page is. The first page has no token. */
  String listingPath(String pageToken) {
    return "tables?catalog_name=%s&schema_name=%s&max_results=0&omit_columns=true&omit_properties=true%s"
        .formatted(
            parts.get(0),
            parts.get(1),
            pageToken.isEmpty() ? "" : "&page_token=" + encode(pageToken));
  }

  /** Encodes a text for a URL's path or query, or for a form. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
