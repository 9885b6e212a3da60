package io.lakesync.lake.iceberg.source;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Location;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.lakeformation.LakeFormationClient;
import software.amazon.awssdk.services.lakeformation.model.GetTemporaryGlueTableCredentialsResponse;
import software.amazon.awssdk.services.lakeformation.model.Permission;

/** Looks up a table in AWS Glue, with the credentials and region of the table's S3 settings. */
record GlueCatalogClient(Location location) implements CatalogClient {
  private static final Duration CALL_LIMIT = Duration.ofSeconds(60);

  @Override
  public Entry lookUp() {
    String[] name = requireNonNull(location.options().get("iceberg.name")).split("\\.", 2);
    try (AWSCredentialProviderList identity = TableStorage.awsIdentity(location);
        GlueClient glue = client(GlueClient.builder(), identity)) {
      String catalogId = option("iceberg.catalog.id").orElse(null);
      Table table =
          glue.getTable(r -> r.catalogId(catalogId).databaseName(name[0]).name(name[1])).table();
      String file = table.parameters().get("metadata_location");
      if (file == null || !"iceberg".equalsIgnoreCase(table.parameters().get("table_type"))) {
        throw new ReadRefusedException(
            "Glue does not list it as an Iceberg table. Check the name.");
      }
      return new Entry(
          file.replaceFirst("(/metadata)?/[^/]*$", ""),
          io -> io.metadata(file),
          option("iceberg.catalog.lakeFormation").filter(Boolean::parseBoolean).isPresent()
              ? lakeFormationCredentials(table, identity)
              : VendedCredentials.NONE);
    } catch (AwsServiceException e) {
      // Omit the service's own message, which can quote the signed request.
      throw new ReadRefusedException(
          "%s answered %s (%s). Check the name, the region, catalog.id, and that the AWS identity may read the table."
              .formatted(
                  e.awsErrorDetails().serviceName(),
                  e.statusCode(),
                  e.awsErrorDetails().errorCode()));
    } catch (IOException | SdkException e) {
      throw new ReadRefusedException(
          "Glue could not be asked (%s). Check the AWS credentials, s3.region and the network."
              .formatted(String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
    }
  }

  /**
   * Gets temporary credentials from Lake Formation. The request declares no supported permission
   * types, because LakeSync cannot enforce column or row filters.
   */
  private VendedCredentials lakeFormationCredentials(Table table, AwsCredentialsProvider identity) {
    try (LakeFormationClient lakeFormation = client(LakeFormationClient.builder(), identity)) {
      Region region = lakeFormation.serviceClientConfiguration().region();
      String arn =
          "arn:%s:glue:%s:%s:table/%s/%s"
              .formatted(
                  PartitionMetadata.of(region).id(),
                  region.id(),
                  table.catalogId(),
                  table.databaseName(),
                  table.name());
      GetTemporaryGlueTableCredentialsResponse keys =
          lakeFormation.getTemporaryGlueTableCredentials(
              request -> request.tableArn(arn).permissions(Permission.SELECT));
      return new VendedCredentials(
          Map.of(
              "",
              Map.of(
                  VendedCredentials.ACCESS_KEY, keys.accessKeyId(),
                  VendedCredentials.SECRET_KEY, keys.secretAccessKey(),
                  VendedCredentials.SESSION_TOKEN, keys.sessionToken(),
                  VendedCredentials.SESSION_END, Long.toString(keys.expiration().toEpochMilli()))));
    }
  }

  private <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(
      B builder, AwsCredentialsProvider identity) {
    option("fs.s3a.endpoint.region").map(Region::of).ifPresent(builder::region);
    option("iceberg.catalog.uri").map(URI::create).ifPresent(builder::endpointOverride);
    // Wrap the provider, since a client closes its provider and two clients use this one.
    AwsCredentialsProvider borrowed = () -> identity.resolveCredentials();
    return builder
        .credentialsProvider(borrowed)
        .httpClientBuilder(ApacheHttpClient.builder())
        .overrideConfiguration(limits -> limits.apiCallTimeout(CALL_LIMIT))
        .build();
  }

  private Optional<String> option(String name) {
    return Optional.ofNullable(location.options().get(name));
  }
}
