package io.lakesync.lake.storage;

import static java.util.Map.entry;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider;
import org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;

/**
 * Builds the Hadoop configuration for a location, from LakeSync's defaults and the user's options.
 */
final class HadoopConfigurationFactory {
  private static final String PROVIDER = "fs.s3a.aws.credentials.provider";

  /**
   * Time limits for every call, and few enough retries that a call fails well before its run times
   * out.
   */
  private static final Map<String, String> TIMEOUTS_AND_RETRIES =
      Map.ofEntries(
          entry("fs.s3a.connection.establish.timeout", "15s"),
          entry("fs.s3a.connection.timeout", "30s"),
          entry("fs.s3a.connection.request.timeout", "60s"),
          entry("fs.s3a.attempts.maximum", "2"),
          entry("fs.s3a.retry.limit", "4"),
          entry("fs.s3a.retry.interval", "250ms"),
          entry("fs.s3a.retry.throttle.limit", "7"),
          entry("fs.s3a.retry.throttle.interval", "250ms"),
          entry("fs.azure.http.connection.timeout", "15000"),
          entry("fs.azure.http.read.timeout", "30000"),
          entry("fs.azure.io.retry.max.retries", "4"),
          entry("fs.azure.io.retry.min.backoff.interval", "250"),
          entry("fs.azure.io.retry.backoff.interval", "250"),
          entry("fs.azure.oauth.token.fetch.retry.max.retries", "2"),
          entry("fs.azure.oauth.token.fetch.retry.delta.backoff", "250"),
          entry("ipc.client.connect.timeout", "15000"),
          entry("ipc.client.connect.max.retries", "3"),
          entry("ipc.client.connect.max.retries.on.timeouts", "2"),
          entry("ipc.client.rpc-timeout.ms", "30000"),
          entry("dfs.client.socket-timeout", "30000"),
          entry("dfs.client.retry.window.base", "500"),
          entry("dfs.client.retry.max.attempts", "4"),
          entry("dfs.client.failover.max.attempts", "5"));

  /**
   * Turns off read-ahead, since the Parquet reader requests exactly the ranges that it needs, and
   * native TLS, which the plugin does not include.
   */
  private static final Map<String, String> READ_OPTIONS =
      Map.of(
          "fs.s3a.input.stream.type", "classic",
          "fs.azure.enable.readahead", "false",
          "fs.azure.ssl.channel.mode", "Default_JSSE",
          "fs.azure.networking.library", "JDK_HTTP_URL_CONNECTION",
          "fs.azure.skipUserGroupMetadataDuringInitialization", "true");

  /**
   * Replacements for the credential providers that configs from AWS SDK v1 and StarTree name, by
   * simple class name.
   */
  private static final Map<String, String> PROVIDER_EQUIVALENTS =
      Map.of(
          "AssumedRoleCredentialsProvider", AssumedRoleAwsCredentials.class.getName(),
          "AssumedRoleCredentialProvider", AssumedRoleAwsCredentials.class.getName(),
          "DefaultAWSCredentialsProviderChain", DefaultAwsCredentials.class.getName(),
          "DefaultCredentialsProvider", DefaultAwsCredentials.class.getName(),
          "WebIdentityTokenCredentialsProvider", sdk("WebIdentityTokenFileCredentialsProvider"),
          "EC2ContainerCredentialsProviderWrapper",
              "org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider",
          "ContainerCredentialsProvider", sdk("ContainerCredentialsProvider"),
          "SystemPropertiesCredentialsProvider", sdk("SystemPropertyCredentialsProvider"));

  private HadoopConfigurationFactory() {}

  static Configuration of(Map<String, String> options) {
    Configuration configuration = new Configuration();
    configuration.setClassLoader(HadoopConfigurationFactory.class.getClassLoader());
    // The default local file system would fail on a stale .crc file beside a rewritten file.
    configuration.set("fs.file.impl", RawLocalFileSystem.class.getName());
    for (String scheme : List.of("s3a", "s3", "s3n")) {
      configuration.set("fs." + scheme + ".impl", S3AFileSystem.class.getName());
    }
    configuration.set("fs.gs.impl", GcsFileSystem.class.getName());
    configuration.set("fs.wasb.impl", WasbFileSystem.class.getName());
    configuration.set("fs.wasbs.impl", WasbFileSystem.class.getName());
    READ_OPTIONS.forEach(configuration::set);
    configuration.setBoolean("fs.s3a.path.style.access", options.containsKey("fs.s3a.endpoint"));
    TIMEOUTS_AND_RETRIES.forEach(configuration::set);
    options.forEach(
        (key, value) ->
            configuration.set(
                key, key.endsWith("credentials.provider") ? providers(value) : value));
    chooseProviders(configuration, options);
    for (String service : configuration.getTrimmedStrings("dfs.nameservices")) {
      if (options.containsKey("dfs.ha.namenodes." + service)) {
        configuration.setIfUnset(
            "dfs.client.failover.proxy.provider." + service,
            ConfiguredFailoverProxyProvider.class.getName());
      }
    }
    // Spark configs often turn this on, and it would create a missing container.
    configuration
        .getValByRegex("^fs\\.azure\\.createRemoteFileSystem")
        .keySet()
        .forEach(configuration::unset);
    return configuration;
  }

  /**
   * Sets the chain of S3 credential providers. Configured keys or a role still apply if the user
   * also names a provider.
   */
  private static void chooseProviders(Configuration configuration, Map<String, String> options) {
    Set<String> callers = new LinkedHashSet<>();
    for (String key : List.of(AssumedRoleAwsCredentials.STS_PROVIDER_OPTION, PROVIDER)) {
      if (options.containsKey(key)) {
        Collections.addAll(callers, configuration.getTrimmedStrings(key));
      }
    }
    boolean role =
        callers.remove(AssumedRoleAwsCredentials.class.getName())
            || hasS3Option(options, ".assumed.role.arn");
    Class<?> identity = identity(options);
    Stream<String> first =
        identity == DefaultAwsCredentials.class && !callers.isEmpty()
            ? Stream.empty()
            : Stream.of(identity.getName());
    String chain =
        Stream.concat(first, callers.stream()).distinct().collect(Collectors.joining(","));
    configuration.set(PROVIDER, role ? AssumedRoleAwsCredentials.class.getName() : chain);
    configuration.set(AssumedRoleAwsCredentials.STS_PROVIDER_OPTION, chain);
  }

  private static Class<?> identity(Map<String, String> options) {
    if (hasS3Option(options, ".session.token")) {
      return TemporaryAWSCredentialsProvider.class;
    }
    return hasS3Option(options, ".access.key")
        ? SimpleAWSCredentialsProvider.class
        : DefaultAwsCredentials.class;
  }

  /** Whether the option is set, either in general or for one bucket. */
  private static boolean hasS3Option(Map<String, String> options, String suffix) {
    return options.keySet().stream().anyMatch(k -> k.startsWith("fs.s3a") && k.endsWith(suffix));
  }

  private static String providers(String names) {
    return Arrays.stream(names.split(",", -1))
        .map(String::strip)
        .map(n -> PROVIDER_EQUIVALENTS.getOrDefault(n.substring(n.lastIndexOf('.') + 1), n))
        .collect(Collectors.joining(","));
  }

  private static String sdk(String simpleName) {
    return "software.amazon.awssdk.auth.credentials." + simpleName;
  }
}
