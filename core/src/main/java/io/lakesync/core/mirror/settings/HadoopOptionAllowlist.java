package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a table's Hadoop options from reading the machine's files or running its programs. Hadoop
 * has hundreds of options and gains more, so a value that could be a path or a class name passes
 * only where it is known to be harmless.
 */
final class HadoopOptionAllowlist {
  /**
   * An S3 option may have a bucket before its name. Others may end in an account or a name service.
   */
  private static final String S3 = "fs\\.s3a\\.(bucket\\..+\\.)?";

  private static final String QUALIFIER = "(\\..+)?";
  private static final String OAUTH = "fs\\.azure\\.account\\.oauth2\\.";

  private static final Pattern FILE_OPTION =
      anyOf(S3 + "auth\\.profile\\.file", OAUTH + "token\\.file" + QUALIFIER);
  private static final Pattern KEY_STORES = anyOf(S3 + "security\\.credential\\.provider\\.path");
  private static final Pattern LOCAL_KEY_STORE =
      Pattern.compile("((?:local)?jceks://file)(/[\\w./-]+)");

  /** The option for the host to which Hadoop sends the machine's workload identity token. */
  private static final Pattern AUTHORITY = anyOf(OAUTH + "msi\\.authority" + QUALIFIER);

  private static final Pattern MICROSOFT_LOGIN =
      Pattern.compile(
          "https://login\\.(microsoftonline\\.(com|us)|chinacloudapi\\.cn|partner\\.microsoftonline\\.cn)/?");

  /**
   * Options that hold addresses, names and keys, which Hadoop never treats as a file or a class.
   */
  private static final Pattern PLAIN_TEXT_OPTION =
      anyOf(
          S3 + "(access\\.key|secret\\.key|session\\.token|auth\\.profile\\.name)",
          S3 + "(endpoint|endpoint\\.region|accesspoint\\.arn|user\\.agent\\.prefix)",
          S3 + "assumed\\.role\\.(arn|external\\.id|policy|session\\.name)",
          S3 + "assumed\\.role\\.sts\\.endpoint(\\.region)?",
          S3 + "proxy\\.(host|username|password|domain|workstation)",
          S3 + "((server-side-)?encryption\\.key|encryption\\.context)",
          OAUTH + "(client\\.(id|secret|endpoint)|msi\\.tenant)" + QUALIFIER,
          OAUTH + "(refresh\\.token|user\\.(name|password))" + QUALIFIER,
          "fs\\.azure\\.(account\\.key|sas\\.fixed\\.token|user\\.agent\\.prefix)" + QUALIFIER,
          "fs\\.azure\\.encryption\\.encoded\\.client-provided-key(-sha)?" + QUALIFIER,
          "fs\\.defaultFS|dfs\\.nameservices|dfs\\.encrypt\\.data\\.transfer\\.cipher\\.suites",
          "dfs\\.(ha\\.namenodes|namenode\\.(rpc|servicerpc|https?)-address)" + QUALIFIER,
          "dfs\\.(namenode|datanode)\\.kerberos\\.principal" + QUALIFIER);

  /**
   * The allowed classes, which only choose an identity, a name node or a store's standard client.
   * Their package does not matter, since Hadoop can load only what the plugin jar holds.
   */
  private static final Set<String> ALLOWED_CLASSES =
      Set.of(
          "AnonymousAWSCredentialsProvider",
          "AnonymousCredentialsProvider",
          "AssumedRoleCredentialProvider",
          "AssumedRoleCredentialsProvider",
          "ContainerCredentialsProvider",
          "DefaultAWSCredentialsProviderChain",
          "DefaultCredentialsProvider",
          "EC2ContainerCredentialsProviderWrapper",
          "EnvironmentVariableCredentialsProvider",
          "IAMInstanceCredentialsProvider",
          "InstanceProfileCredentialsProvider",
          "ProfileAWSCredentialsProvider",
          "ProfileCredentialsProvider",
          "SimpleAWSCredentialsProvider",
          "SystemPropertiesCredentialsProvider",
          "SystemPropertyCredentialsProvider",
          "TemporaryAWSCredentialsProvider",
          "WebIdentityTokenCredentialsProvider",
          "WebIdentityTokenFileCredentialsProvider",
          "ClientCredsTokenProvider",
          "MsiTokenProvider",
          "RefreshTokenBasedTokenProvider",
          "SimpleKeyProvider",
          "UserPasswordTokenProvider",
          "WorkloadIdentityTokenProvider",
          "ConfiguredFailoverProxyProvider",
          "IPFailoverProxyProvider",
          "ObserverReadProxyProvider",
          "RequestHedgingProxyProvider",
          "RouterObserverReadConfiguredFailoverProxyProvider",
          "RouterObserverReadProxyProvider",
          "AzureBlobFileSystem",
          "DistributedFileSystem",
          "S3AFileSystem",
          "SecureAzureBlobFileSystem");

  private static final Pattern NUMBER_OR_FLAG =
      Pattern.compile("(?i)true|false|-?\\d+(\\.\\d+)?[a-z]{0,2}");
  private static final Pattern WORDS = Pattern.compile("[\\w\\s,*-]+");

  /**
   * Options in which even a plain word or number names something: a file in Pinot's working folder,
   * a program or a host.
   */
  private static final Pattern LOCATION_OPTION =
      Pattern.compile("\\.(dir|path|file|keyfile|script|resource|endpoint)\\b");

  /** Boolean options whose names happen to match {@link #LOCATION_OPTION}. */
  private static final Pattern LOCATION_LOOKALIKE =
      anyOf(S3 + "(path\\.style\\.access|endpoint\\.fips)");

  private static final Pattern POLICY = anyOf(S3 + "assumed\\.role\\.policy");

  /**
   * IAM policy variables such as <code>${aws:username}</code>, which Hadoop does not expand. With
   * no dot before its colon, such a name is neither an environment variable ({@code env.NAME}) nor
   * an option that a table can set.
   */
  private static final Pattern IAM_VARIABLE = Pattern.compile("\\$\\{([\\w-]+:[^${}]+|[*?$])}");

  private HadoopOptionAllowlist() {}

  /** Checks the entry's Hadoop options, and returns them with their file paths normalized. */
  static Map<String, String> of(ValidatedTaskEntry entry) {
    Map<String, String> options = new HashMap<>(entry.hadoop());
    if (!entry.folders().allowsEverything()) {
      options.replaceAll((name, value) -> checked(name, value, entry.folders()));
    }
    return options;
  }

  /**
   * Refuses placeholders that Hadoop would expand. It takes all of a table's options, since those
   * made from other settings and from credential files reach Hadoop too.
   */
  static void refusePlaceholders(Map<String, String> options) {
    options.forEach(
        (name, value) -> {
          String rest =
              POLICY.matcher(name).matches() ? IAM_VARIABLE.matcher(value).replaceAll("") : value;
          if (SettingKey.isHadoopOption(name) && rest.contains("${")) {
            throw AllowedFolders.needsEverything(
                "The value for %s has a ${...}, which Hadoop would fill in from the machine's environment. Give the value itself"
                    .formatted(name));
          }
        });
  }

  private static String checked(String name, String value, AllowedFolders folders) {
    // Hadoop drops control characters from the ends of a name, and so could read another option.
    if (name.chars().anyMatch(Character::isISOControl)) {
      throw new Refusal("A Hadoop setting's name has a control character. Remove it.");
    }
    if (FILE_OPTION.matcher(name).matches()) {
      return folders.require(name, value);
    }
    if (KEY_STORES.matcher(name).matches()) {
      return items(value).map(s -> keyStore(name, s, folders)).collect(Collectors.joining(","));
    }
    if (AUTHORITY.matcher(name).matches()) {
      if (!MICROSOFT_LOGIN.matcher(value).matches()) {
        throw AllowedFolders.needsEverything(
            name + " would get the machine's identity token. Give one of Microsoft's login hosts");
      }
    } else if (!isHarmless(name, value)) {
      throw AllowedFolders.needsEverything(
          name + " may name a file, a class or an address that tables may not choose. Remove it");
    }
    return value;
  }

  private static boolean isHarmless(String name, String value) {
    if (PLAIN_TEXT_OPTION.matcher(name).matches()) {
      return true;
    }
    if (LOCATION_OPTION.matcher(name).find() && !LOCATION_LOOKALIKE.matcher(name).matches()) {
      return false;
    }
    return NUMBER_OR_FLAG.matcher(value).matches()
        || WORDS.matcher(value).matches()
        || items(value).allMatch(HadoopOptionAllowlist::isAllowedClass);
  }

  private static boolean isAllowedClass(String className) {
    return className.matches("[\\w.]+")
        && ALLOWED_CLASSES.contains(className.substring(className.lastIndexOf('.') + 1));
  }

  private static String keyStore(String name, String uri, AllowedFolders folders) {
    Matcher store = LOCAL_KEY_STORE.matcher(uri);
    if (!store.matches()) {
      throw AllowedFolders.needsEverything(
          name + " names a key store that is no local file. Write it as jceks://file/path");
    }
    return store.group(1) + folders.require(name, store.group(2));
  }

  private static Stream<String> items(String list) {
    return Stream.of(list.split(",", -1)).map(String::strip).filter(item -> !item.isEmpty());
  }

  private static Pattern anyOf(String... names) {
    return Pattern.compile(String.join("|", names));
  }
}
