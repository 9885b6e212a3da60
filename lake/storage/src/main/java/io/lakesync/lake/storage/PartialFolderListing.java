package io.lakesync.lake.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.Invoker;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3ARetryPolicy;
import org.apache.hadoop.fs.s3a.impl.S3ExpressStorage;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Lists only those files of a folder that have a prefix or sort after a name. Hadoop can only list
 * a whole folder, which on S3 takes one request for every 1,000 files.
 */
final class PartialFolderListing {
  private PartialFolderListing() {}

  /** The files whose names begin with {@code start} and sort after {@code name}. */
  static List<ListedFile> of(FileSystem real, Path folder, String start, String name)
      throws IOException {
    return listCandidates(real, folder, start, name)
        .filter(file -> file.name().startsWith(start) && file.name().compareTo(name) > 0)
        .sorted(Comparator.comparing(ListedFile::name))
        .toList();
  }

  /**
   * The files whose names begin with any of the prefixes. A store that cannot list by prefix is
   * listed only once.
   */
  static List<ListedFile> startingWith(FileSystem real, Path folder, Set<String> prefixes)
      throws IOException {
    boolean byPrefix = real instanceof GcsFileSystem || isOrderedS3(real, folder);
    List<ListedFile> files = new ArrayList<>();
    for (String start : byPrefix ? prefixes : Set.of("")) {
      files.addAll(of(real, folder, start, ""));
    }
    return files.stream()
        .filter(file -> prefixes.stream().anyMatch(file.name()::startsWith))
        .distinct()
        .sorted(Comparator.comparing(ListedFile::name))
        .toList();
  }

  /** S3 Express lists in no particular order, so its listings cannot start at a name. */
  private static boolean isOrderedS3(FileSystem real, Path folder) throws IOException {
    return real instanceof S3AFileSystem
        && !real.hasPathCapability(folder, S3ExpressStorage.STORE_CAPABILITY_S3_EXPRESS_STORAGE);
  }

  private static Stream<ListedFile> listCandidates(
      FileSystem real, Path folder, String start, String name) throws IOException {
    if (isOrderedS3(real, folder)) {
      return fromS3((S3AFileSystem) real, folder, start, name);
    }
    FileStatus[] entries =
        real instanceof GcsFileSystem gcs
            ? gcs.listFrom(folder, start, name)
            : real.listStatus(folder);
    return Arrays.stream(entries)
        .filter(file -> file.isFile() && !file.getPath().equals(real.makeQualified(folder)))
        .map(PartialFolderListing::toListedFile);
  }

  private static Stream<ListedFile> fromS3(S3AFileSystem s3, Path folder, String start, String name)
      throws IOException {
    String prefix = folder.isRoot() ? "" : s3.pathToKey(folder) + "/";
    ListObjectsV2Request request =
        ListObjectsV2Request.builder()
            .bucket(s3.getBucket()) // For an access point, its ARN and not the name in the URI.
            .prefix(prefix + start)
            .delimiter("/")
            .startAfter(prefix + name)
            .build();
    S3Client client = s3.getS3AInternals().getAmazonS3Client("List from a key");
    try (AuditSpan span = s3.createSpan("op_list_files", prefix, null)) {
      span.activate();
      List<S3Object> objects =
          new Invoker(new S3ARetryPolicy(s3.getConf()), Invoker.LOG_EVENT)
              .retry(
                  "list",
                  folder.toString(),
                  true,
                  () -> client.listObjectsV2Paginator(request).contents().stream().toList());
      return objects.stream().map(object -> toListedFile(object, prefix));
    }
  }

  private static ListedFile toListedFile(FileStatus file) {
    return new ListedFile(
        file.getPath().getName(),
        file.getLen(),
        file.getModificationTime(),
        file instanceof EtagSource tagged ? Objects.toString(tagged.getEtag(), "") : "");
  }

  private static ListedFile toListedFile(S3Object object, String prefix) {
    return new ListedFile(
        object.key().substring(prefix.length()),
        object.size(),
        object.lastModified().toEpochMilli(),
        Objects.toString(object.eTag(), ""));
  }
}
