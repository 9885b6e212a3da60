package io.lakesync.lake.storage;

import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFileSupplier;

/**
 * AWS's default credential chain, with a separate instance for each client. Hadoop would use the
 * SDK's shared instance, so that closing one client would close it for all. A credentials file is
 * read again when it changes.
 */
public final class DefaultAwsCredentials implements AwsCredentialsProvider, AutoCloseable {
  private final DefaultCredentialsProvider chain =
      DefaultCredentialsProvider.builder()
          .profileFile(ProfileFileSupplier.defaultSupplier())
          .build();

  @Override
  public AwsCredentials resolveCredentials() {
    return chain.resolveCredentials();
  }

  @Override
  public void close() {
    chain.close();
  }
}
