package io.lakesync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

class HadoopConfigurationFactoryTest {
  private static final String PROVIDER = "fs.s3a.aws.credentials.provider";

  @ParameterizedTest
  @CsvSource({
    "DefaultAWSCredentialsProviderChain, DefaultAwsCredentials",
    "DefaultCredentialsProvider, DefaultAwsCredentials",
    "AssumedRoleCredentialsProvider, AssumedRoleAwsCredentials",
    "AssumedRoleCredentialProvider, AssumedRoleAwsCredentials",
    "WebIdentityTokenCredentialsProvider, WebIdentityTokenFileCredentialsProvider",
    "EC2ContainerCredentialsProviderWrapper, IAMInstanceCredentialsProvider",
    "ContainerCredentialsProvider, ContainerCredentialsProvider",
    "SystemPropertiesCredentialsProvider, SystemPropertyCredentialsProvider"
  })
  void aCarriedOverProviderNameBecomesOneThatLoads(String given, String equivalent) {
    Class<?> provider =
        HadoopConfigurationFactory.of(Map.of(PROVIDER, "com.amazonaws.auth." + given))
            .getClass(PROVIDER, null);

    assertThat(provider.getSimpleName()).isEqualTo(equivalent);
    assertThat(provider).isAssignableTo(AwsCredentialsProvider.class);
  }

  @Test
  void noOptionMakesAzureCreateAContainer() {
    String option = "fs.azure.createRemoteFileSystemDuringInitialization";

    assertThat(
            HadoopConfigurationFactory.of(Map.of(option, "true", option + ".a.dfs.test", "true")))
        .noneMatch(entry -> entry.getKey().startsWith(option));
  }

  @Test
  void aNamedProviderCancelsNeitherKeysNorARole() {
    Configuration keys =
        HadoopConfigurationFactory.of(Map.of(PROVIDER, "my.Own", "fs.s3a.access.key", "made-up"));
    assertThat(keys.get(PROVIDER)).endsWith(".SimpleAWSCredentialsProvider,my.Own");

    Configuration role =
        HadoopConfigurationFactory.of(
            Map.of(PROVIDER, "my.Own", "fs.s3a.assumed.role.arn", "made-up"));
    assertThat(role.get(PROVIDER)).isEqualTo(AssumedRoleAwsCredentials.class.getName());
    assertThat(role.get(AssumedRoleAwsCredentials.STS_PROVIDER_OPTION)).isEqualTo("my.Own");
  }

  @Test
  void eachNameInAListIsMappedAndOthersAreKept() {
    Configuration settings =
        HadoopConfigurationFactory.of(
            Map.of(PROVIDER, "my.Own, com.amazonaws.auth.DefaultAWSCredentialsProviderChain"));

    assertThat(settings.getStrings(PROVIDER))
        .containsExactly("my.Own", DefaultAwsCredentials.class.getName());
  }

  @ParameterizedTest
  @CsvSource({
    "fs.s3a.endpoint.region, DefaultAwsCredentials",
    "fs.s3a.access.key, SimpleAWSCredentialsProvider",
    "fs.s3a.bucket.sales.access.key, SimpleAWSCredentialsProvider",
    "fs.s3a.session.token, TemporaryAWSCredentialsProvider",
    "fs.s3a.assumed.role.arn, AssumedRoleAwsCredentials"
  })
  void theOptionsChooseTheProvider(String option, String provider) {
    assertThat(HadoopConfigurationFactory.of(Map.of(option, "made-up")).get(PROVIDER))
        .endsWith("." + provider);
  }
}
