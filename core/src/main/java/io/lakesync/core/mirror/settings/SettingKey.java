package io.lakesync.core.mirror.settings;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fixed keys of a task entry. A name that starts with a dot gets the format's prefix, such as
 * {@code delta.ingestion.table}.
 */
public enum SettingKey {
  URI(".uri"),
  FS(".fs"),
  S3_REGION(".s3.region"),
  S3_ENDPOINT(".s3.endpoint"),
  S3_ROLE(".s3.role.arn"),
  S3_ACCESS_KEY(".s3.accessKey"),
  S3_SECRET_KEY(".s3.secretKey"),
  S3_ACCESS_KEY_FILE(".s3.accessKeyFile"),
  S3_SECRET_KEY_FILE(".s3.secretKeyFile"),
  GCS_PROJECT(".gcs.projectId"),
  GCS_ENDPOINT(".gcs.endpoint"),
  GCS_KEY(".gcs.keyContentBase64"),
  GCS_KEY_FILE(".gcs.keyFile"),
  ADLS_ACCOUNT_KEY_FILE(".adls.accountKeyFile"),
  ADLS_SAS_TOKEN_FILE(".adls.sasTokenFile"),
  ADLS_CLIENT_SECRET_FILE(".adls.clientSecretFile"),
  PAYLOAD_JAR(".payloadJar", TaskType.HUDI),
  REF(".ref", TaskType.ICEBERG),
  NAME(".name"),
  CATALOG_TYPE(".catalog.type"),
  CATALOG_URI(".catalog.uri"),
  CATALOG_WAREHOUSE(".catalog.warehouse"),
  CATALOG_TOKEN_FILE(".catalog.tokenFile"),
  CATALOG_CLIENT_ID(".catalog.clientId"),
  CATALOG_CLIENT_SECRET_FILE(".catalog.clientSecretFile"),
  CATALOG_SCOPE(".catalog.scope"),
  CATALOG_TOKEN_URI(".catalog.tokenUri"),
  CATALOG_SIGNING_NAME(".catalog.signingName"),
  CATALOG_ID(".catalog.id"),
  CATALOG_LAKE_FORMATION(".catalog.lakeFormation"),
  MAX_TASKS("tableMaxNumTasks"),
  SCHEDULE("schedule"),
  TARGET_SIZE("lakesync.segment.targetSize"),
  FILTER("lakesync.filter"),
  SNAPSHOT("lakesync.snapshot"),
  FOLLOW_SCHEMA("lakesync.followSchema"),
  EXCLUDE_COLUMNS("lakesync.excludeColumns"),
  MASKS("lakesync.masks"),
  ERASE_WITHIN("lakesync.eraseWithin"),
  REPLACE_FOREIGN("lakesync.replaceForeignSegments");

  /** Followed by a Pinot column's name. */
  public static final String COLUMN_PREFIX = "lakesync.column.";

  private static final List<String> HADOOP_PREFIXES = List.of("fs.", "dfs.", "ipc.");

  private final String name;
  private final @Nullable TaskType onlyFor;

  SettingKey(String name) {
    this(name, null);
  }

  SettingKey(String name, @Nullable TaskType onlyFor) {
    this.name = name;
    this.onlyFor = onlyFor;
  }

  /** The key's full name in a task entry of this type. */
  public String in(TaskType type) {
    return name.startsWith(".") ? type.key(name.substring(1)) : name;
  }

  /** Whether a setting of this name is passed on to Hadoop. */
  static boolean isHadoopOption(String name) {
    return HADOOP_PREFIXES.stream().anyMatch(name::startsWith);
  }

  /** The keys that an entry of this type takes. */
  public static List<SettingKey> of(TaskType type) {
    return Arrays.stream(values()).filter(k -> k.onlyFor == null || k.onlyFor == type).toList();
  }
}
