package io.lakesync.lake.storage;

import com.google.api.client.http.HttpResponseException;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import java.io.FileNotFoundException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.KeyProviderException;
import org.apache.hadoop.fs.azurebfs.oauth2.AzureADAuthenticator;
import org.apache.hadoop.fs.s3a.UnknownStoreException;
import org.apache.hadoop.fs.s3a.auth.NoAuthWithAWSException;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.StandbyException;
import org.apache.hadoop.security.AccessControlException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Finds the storage failure among an exception's causes, and turns it into a message that names the
 * remedy.
 */
final class StorageErrorExplainer {
  private final Location location;
  private final CauseChain causes;

  private StorageErrorExplainer(Location location, CauseChain causes) {
    this.location = location;
    this.causes = causes;
  }

  static LakeException explain(
      Location location, Throwable failure, Function<CauseChain, String> otherwise) {
    CauseChain causes = CauseChain.of(failure);
    return causes
        .find(LakeException.class)
        .orElseGet(
            () ->
                new LakeException(
                    "Cannot read "
                        + location
                        + ": "
                        + new StorageErrorExplainer(location, causes).reason(otherwise),
                    failure));
  }

  private String reason(Function<CauseChain, String> otherwise) {
    return noCredentials()
        .or(this::denied)
        .or(this::missing)
        .or(this::unreachable)
        .or(this::otherResponse)
        .orElseGet(() -> otherwise.apply(causes));
  }

  private Optional<String> noCredentials() {
    return causes
        .find(AssumedRoleAwsCredentials.RoleDeniedException.class)
        .map(CauseChain::firstLine)
        .or(
            () ->
                causes
                    .find(GcsCredentials.UnusableCredentialsException.class)
                    .map(CauseChain::firstLine))
        .or(
            () ->
                when(
                    causes.containsAny(NoAuthWithAWSException.class),
                    "no AWS credentials were found. Give this machine a role, or set the table's"
                        + " s3.accessKeyFile and s3.secretKeyFile."))
        .or(
            () ->
                when(
                    causes.containsAny(KeyProviderException.class),
                    "no usable Azure credentials were found. Set the table's adls.accountKeyFile,"
                        + " adls.sasTokenFile or adls.clientSecretFile, or choose an identity with"
                        + " fs.azure.account.auth.type."))
        .or(
            () ->
                causes
                    .find(AzureADAuthenticator.HttpException.class)
                    .filter(answer -> answer.getHttpErrorCode() > 0)
                    .map(
                        answer ->
                            "Microsoft Entra gave no token (%s). Check the client's id, secret and endpoint."
                                .formatted(answer.getHttpErrorCode())));
  }

  private Optional<String> denied() {
    if (causes.containsAny(AccessControlException.class)) {
      return Optional.of(
          "access was denied (%s). Let Pinot's user list and read the table."
              .formatted(causes.rootMessage()));
    }
    boolean byAzure =
        causes
            .find(AbfsRestOperationException.class)
            .filter(answer -> answer.getStatusCode() == 401 || answer.getStatusCode() == 403)
            .isPresent();
    return when(
        byAzure || causes.containsAny(AccessDeniedException.class),
        "access was denied. Check the credentials%s, and that they may list and read the table."
            .formatted(hasScheme("s3") ? " (access key and secret key, or role)" : ""));
  }

  private Optional<String> missing() {
    if (causes.containsAny(UnknownStoreException.class)) {
      return Optional.of(
          "the bucket does not exist. Check the URI%s and the endpoint."
              .formatted(hasScheme("s3") ? ", the region" : ""));
    }
    return causes
        .find(FileNotFoundException.class)
        .map(CauseChain::firstLine)
        // Keep only the path, which S3A surrounds with its operation and the SDK's whole error.
        .map(line -> line.replaceFirst("^.* on (s3\\w?://.*): software\\.amazon\\..*", "$1"))
        .or(() -> causes.find(NoSuchFileException.class).map(CauseChain::firstLine))
        .map(
            line ->
                line.endsWith("(Permission denied)")
                    ? line + ". Let Pinot's user read the table."
                    : "a file is missing (%s). Restore it, or commit a snapshot that does without it."
                        .formatted(line));
  }

  private Optional<String> unreachable() {
    boolean standby =
        causes
            .find(RemoteException.class)
            .filter(remote -> StandbyException.class.getName().equals(remote.getClassName()))
            .isPresent();
    if (standby) {
      return Optional.of(
          "the name node is on standby. Put the cluster's name service in the URI, and check that"
              + " one of its name nodes is active.");
    }
    return when(
        causes.containsAny(
            ConnectException.class,
            NoRouteToHostException.class,
            UnknownHostException.class,
            SocketTimeoutException.class,
            ApiCallTimeoutException.class,
            BlockMissingException.class),
        "the storage does not answer (%s). Check %s and the network."
            .formatted(causes.rootMessage(), address()));
  }

  private String address() {
    if (hasScheme("hdfs")) {
      return "the name node's address (a name service needs dfs.* settings or HADOOP_CONF_DIR), the"
          + " data nodes";
    }
    return hasScheme("abfs") || hasScheme("wasb") ? "the account's host" : "the endpoint";
  }

  /**
   * Any other error response. The service's own message is omitted, since it can quote the signed
   * request.
   */
  private Optional<String> otherResponse() {
    return causes
        .find(S3Exception.class)
        .map(
            s3 ->
                "S3 answered %s%s. If that lasts, check the region, the endpoint and the service."
                    .formatted(
                        s3.statusCode(),
                        Optional.ofNullable(s3.awsErrorDetails().errorCode())
                            .map(code -> " (" + code + ")")
                            .orElse("")))
        .or(
            () ->
                causes
                    .find(HttpResponseException.class)
                    .map(gcs -> answered("GCS", gcs.getStatusCode())))
        .or(
            () ->
                causes
                    .find(AbfsRestOperationException.class)
                    .filter(azure -> azure.getStatusCode() > 0)
                    .map(azure -> answered("Azure", azure.getStatusCode())))
        .or(
            () ->
                when(
                    causes.containsAny(SdkClientException.class),
                    causes.rootMessage() + ". Check the endpoint and the network."));
  }

  private String answered(String service, int status) {
    return "%s answered %s. If that lasts, check %s and the service."
        .formatted(service, status, address());
  }

  private boolean hasScheme(String schemeStart) {
    return location.uri().startsWith(schemeStart);
  }

  private static Optional<String> when(boolean found, String reason) {
    return found ? Optional.of(reason) : Optional.empty();
  }
}
