package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses the ways to name an S3 access point that Hadoop would ignore, or fail on obscurely. */
final class S3AccessPointValidator {
  private static final String KEY = "fs.s3a.bucket.BUCKET.accesspoint.arn";
  private static final Pattern OPTION =
      Pattern.compile("fs\\.s3a\\.(bucket\\..+\\.)?accesspoint\\.arn");
  private static final Pattern ARN = Pattern.compile("arn:[\\w-]+:s3[\\w-]*:[\\w-]+:\\d+:.+");
  private static final Pattern ARN_AS_BUCKET = Pattern.compile("(?is)s3[an]?://arn:.*");

  private S3AccessPointValidator() {}

  static void check(ValidatedTaskEntry entry, Map<String, String> options) {
    if (entry.get(SettingKey.URI).filter(ARN_AS_BUCKET.asMatchPredicate()).isPresent()) {
      throw entry.invalid(
          SettingKey.URI,
          "An ARN cannot be a URI's bucket. Put the access point's alias there, or write s3a://BUCKET/path and set %s to the ARN."
              .formatted(KEY));
    }
    options.forEach(
        (name, arn) -> {
          Matcher option = OPTION.matcher(name);
          if (option.matches()) {
            checkOption(name, option.group(1) != null, arn, options);
          }
        });
  }

  private static void checkOption(
      String name, boolean hasBucket, String arn, Map<String, String> options) {
    if (!hasBucket) {
      throw new Refusal(
          "%s has no effect. Write it as %s, with the bucket that the table's URI names."
              .formatted(name, KEY));
    }
    if (!ARN.matcher(arn).matches()) {
      throw new Refusal(
          name
              + " is not an access point's ARN. Write it as"
              + " arn:aws:s3:REGION:ACCOUNT:accesspoint/NAME.");
    }
    if (isPathStyle(name.replace("accesspoint.arn", "path.style.access"), options)) {
      throw new Refusal(
          name
              + " is always reached at AWS's own address. Remove s3.endpoint and"
              + " fs.s3a.path.style.access, or put the access point's alias in the table's URI"
              + " instead.");
    }
  }

  /** An endpoint turns path-style addressing on, unless an option says otherwise. */
  private static boolean isPathStyle(String bucketsOption, Map<String, String> options) {
    String byDefault = Boolean.toString(options.containsKey("fs.s3a.endpoint"));
    String general = options.getOrDefault("fs.s3a.path.style.access", byDefault);
    return Boolean.parseBoolean(options.getOrDefault(bucketsOption, general));
  }
}
