package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.Location;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import org.apache.iceberg.rest.HTTPHeaders;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.ImmutableHTTPHeaders;
import org.apache.iceberg.rest.ImmutableHTTPRequest;
import org.apache.iceberg.rest.auth.AuthSession;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/**
 * Signs a REST catalog's requests with AWS Signature Version 4, as S3 Tables and Glue require. It
 * takes the identity and region of the table's S3 settings, and signs no request body.
 */
final class SigV4RequestSigner implements AuthSession {
  private final String service;
  private final String region;
  private final AwsCredentials credentials;

  SigV4RequestSigner(Location location, String service) {
    this.service = service;
    this.region = Objects.requireNonNull(location.options().get("fs.s3a.endpoint.region"));
    try (AWSCredentialProviderList identity = TableStorage.awsIdentity(location)) {
      this.credentials = identity.resolveCredentials();
    } catch (IOException | SdkException e) {
      throw new ReadRefusedException(
          "there are no AWS credentials to sign with (%s). Check s3.accessKeyFile, s3.role.arn or this machine's role."
              .formatted(String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
    }
  }

  @Override
  public HTTPRequest authenticate(HTTPRequest request) {
    SdkHttpRequest unsigned =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(request.method().name()))
            .uri(request.requestUri())
            .build();
    SdkHttpRequest signed =
        AwsV4HttpSigner.create()
            .sign(
                signing ->
                    signing
                        .request(unsigned)
                        .identity(credentials)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region))
            .request();
    ImmutableHTTPHeaders.Builder headers = ImmutableHTTPHeaders.builder().from(request.headers());
    signed.forEachHeader(
        (name, values) -> headers.addEntry(HTTPHeaders.HTTPHeader.of(name, values.get(0))));
    return ImmutableHTTPRequest.builder().from(request).headers(headers.build()).build();
  }

  @Override
  public void close() {}
}
