package io.lakesync.lake.storage;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import org.apache.hadoop.fs.s3a.CredentialInitializationException;
import org.apache.hadoop.fs.s3a.auth.CredentialProviderListFactory;
import org.apache.hadoop.fs.s3a.auth.STSClientFactory;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.StsClientBuilder;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.services.sts.model.StsException;

/**
 * Gets the credentials of an assumed role from AWS STS. Hadoop's own provider takes the same
 * options, but fails on an endpoint with a scheme, which StarTree's configs have, and does not fall
 * back on the table's region.
 */
public final class AssumedRoleAwsCredentials implements AwsCredentialsProvider, AutoCloseable {
  private static final String PREFIX = "fs.s3a.assumed.role.";

  /** The option that names the providers of the credentials for calling STS. */
  static final String STS_PROVIDER_OPTION = PREFIX + "credentials.provider";

  private final AWSCredentialProviderList caller;
  private final StsClient sts;
  private final StsAssumeRoleCredentialsProvider keys;

  /** Thrown when STS gives no credentials. The message tells the user why. */
  static final class RoleDeniedException extends CredentialInitializationException {
    private static final long serialVersionUID = 1L;

    RoleDeniedException(String reason) {
      super(reason);
    }
  }

  public AssumedRoleAwsCredentials(URI bucket, Configuration settings) throws IOException {
    AssumeRoleRequest request = request(settings);
    caller =
        CredentialProviderListFactory.buildAWSProviderList(
            bucket,
            settings,
            STS_PROVIDER_OPTION,
            List.of(DefaultAwsCredentials.class),
            Set.of(AssumedRoleAwsCredentials.class));
    StsClientBuilder client =
        STSClientFactory.builder(caller, settings, "", "", bucket.getAuthority())
            .region(region(settings));
    option(settings, PREFIX + "sts.endpoint")
        .map(endpoint -> URI.create(endpoint.contains("://") ? endpoint : "https://" + endpoint))
        .ifPresent(client::endpointOverride);
    sts = client.build();
    keys =
        StsAssumeRoleCredentialsProvider.builder().stsClient(sts).refreshRequest(request).build();
  }

  @Override
  public AwsCredentials resolveCredentials() {
    try {
      return keys.resolveCredentials();
    } catch (StsException e) {
      // Omit the service's own message, which can quote the signed request.
      throw new RoleDeniedException(
          "STS did not grant the role (%s %s). Check its ARN, and that it trusts this machine's credentials."
              .formatted(e.statusCode(), e.awsErrorDetails().errorCode()));
    } catch (SdkClientException e) {
      if (e instanceof CredentialInitializationException) {
        throw e;
      }
      throw new RoleDeniedException(
          "STS does not answer (%s). Check the network, and %ssts.endpoint if it is set."
              .formatted(CauseChain.of(e).rootMessage(), PREFIX));
    }
  }

  @Override
  public void close() {
    keys.close();
    sts.close();
    caller.close();
  }

  private static AssumeRoleRequest request(Configuration settings) {
    Duration life =
        Duration.ofSeconds(
            settings.getTimeDuration(PREFIX + "session.duration", "30m", TimeUnit.SECONDS));
    return AssumeRoleRequest.builder()
        .roleArn(
            option(settings, PREFIX + "arn")
                .orElseThrow(
                    () ->
                        new RoleDeniedException("no role is named. Set the table's s3.role.arn.")))
        .roleSessionName(option(settings, PREFIX + "session.name").orElse("lakesync"))
        .durationSeconds(Math.toIntExact(life.toSeconds()))
        .externalId(option(settings, PREFIX + "external.id").orElse(null))
        .policy(option(settings, PREFIX + "policy").orElse(null))
        .build();
  }

  private static Region region(Configuration settings) {
    return option(settings, PREFIX + "sts.endpoint.region")
        .or(() -> option(settings, "fs.s3a.endpoint.region"))
        .map(Region::of)
        .orElse(Region.US_EAST_1);
  }

  private static Optional<String> option(Configuration settings, String name) {
    return Optional.of(settings.getTrimmed(name, "")).filter(value -> !value.isEmpty());
  }
}
