package io.lakesync.lake.catalogs.metastore;

import static java.util.Objects.requireNonNullElse;

import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTable;
import io.lakesync.lake.catalogs.client.DottedNameParser;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.lake.catalogs.client.VendedCredentials;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.lakeformation.LakeFormationClient;
import software.amazon.awssdk.services.lakeformation.model.GetTemporaryGlueTableCredentialsResponse;
import software.amazon.awssdk.services.lakeformation.model.Permission;

/** Looks up tables in AWS Glue, with the credentials and region of the table's S3 settings. */
public record GlueCatalog(CatalogOptions options, String preferredFormat) implements TableCatalog {
  private static final Duration CALL_LIMIT = Duration.ofSeconds(60);

  @Override
  public CatalogTable lookUp(String name) {
    List<String> parts = DottedNameParser.parts(name);
    return ask(
        (glue, identity) -> {
          Table table =
              glue.getTable(
                      r -> r.catalogId(catalogId()).databaseName(parts.get(0)).name(parts.get(1)))
                  .table();
          CatalogTable found = interpret(table);
          return found.kind().equals(preferredFormat)
                  && options.get("lakeFormation").filter(Boolean::parseBoolean).isPresent()
              ? new CatalogTable(
                  found.kind(),
                  found.location(),
                  lakeFormationCredentials(table, identity),
                  Optional.empty())
              : found;
        });
  }

  @Override
  public List<ListedTable> tablesIn(String namespace) {
    String database = DottedNameParser.parts(namespace).get(0);
    return ask(
        (glue, identity) ->
            glue.getTablesPaginator(r -> r.catalogId(catalogId()).databaseName(database)).stream()
                .flatMap(page -> page.tableList().stream())
                .map(
                    table ->
                        new ListedTable(namespace + "." + table.name(), interpret(table).kind()))
                .toList());
  }

  private CatalogTable interpret(Table table) {
    StorageDescriptor storage =
        requireNonNullElse(table.storageDescriptor(), StorageDescriptor.builder().build());
    return new MetastoreTableRecord(
            requireNonNullElse(table.name(), ""),
            requireNonNullElse(table.tableType(), ""),
            table.parameters(),
            requireNonNullElse(storage.location(), ""),
            requireNonNullElse(storage.inputFormat(), ""),
            storage.serdeInfo() == null ? Map.of() : storage.serdeInfo().parameters())
        .interpret(preferredFormat);
  }

  private <T> T ask(BiFunction<GlueClient, AwsCredentialsProvider, T> requests) {
    try (AWSCredentialProviderList identity = TableStorage.awsIdentity(options.location());
        GlueClient glue = client(GlueClient.builder(), identity)) {
      return requests.apply(glue, identity);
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
    Optional.ofNullable(options.location().options().get("fs.s3a.endpoint.region"))
        .map(Region::of)
        .ifPresent(builder::region);
    options.get("uri").map(URI::create).ifPresent(builder::endpointOverride);
    // Wrap the provider, since a client closes its provider and two clients use this one.
    AwsCredentialsProvider borrowed = () -> identity.resolveCredentials();
    return builder
        .credentialsProvider(borrowed)
        .httpClientBuilder(ApacheHttpClient.builder())
        .overrideConfiguration(limits -> limits.apiCallTimeout(CALL_LIMIT))
        .build();
  }

  private @Nullable String catalogId() {
    return options.get("id").orElse(null);
  }
}
