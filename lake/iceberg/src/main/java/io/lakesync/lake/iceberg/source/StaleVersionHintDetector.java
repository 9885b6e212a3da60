package io.lakesync.lake.iceberg.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;

/**
 * Detects that {@code version-hint.text} is stale, because a catalog has since written metadata
 * files to the same folder. Catalogs do not update the hint. Their files are never mirrored from
 * here, since only the catalog knows which of them were committed.
 */
record StaleVersionHintDetector(TableStorage storage, FileIO io, Path folder) {
  /**
   * The name of a catalog's metadata file: a version and a UUID. A name with only a UUID is the
   * temporary file of a writer that uses the hint.
   */
  private static final Pattern NAME =
      Pattern.compile(
          "[0-9]{5,}-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(\\.gz)?\\.metadata\\.json(\\.gz)?");

  /**
   * The name of a catalog's metadata file that is newer than the hinted version, if there is one.
   */
  Optional<String> newerFile(long version, TableMetadata hinted) throws IOException {
    List<ListedFile> files = firstFilesAfter(version);
    // Check the newest files both by name and by time: copying a table loses the times, and a
    // second catalog restarts the numbers.
    Set<String> newest = new LinkedHashSet<>();
    files.stream().map(ListedFile::name).max(Comparator.naturalOrder()).ifPresent(newest::add);
    files.stream()
        .sorted(
            Comparator.comparing(ListedFile::modified).thenComparing(ListedFile::name).reversed())
        .limit(2) // The very newest may be only half written.
        .forEach(file -> newest.add(file.name()));
    return newest.stream()
        .filter(name -> readIfWhole(name).filter(other -> follows(other, hinted)).isPresent())
        .findFirst();
  }

  /**
   * Lists the first files that a catalog would have written. A catalog numbers them from 0, or
   * continues from the hinted version. Listing only the hundred numbers around each skips nearly
   * all the manifests in the same folder.
   */
  private List<ListedFile> firstFilesAfter(long version) throws IOException {
    Set<String> prefixes = Set.copyOf(List.of(hundreds(0), hundreds(version + 1)));
    return storage.filesStartingWith(folder, prefixes).stream()
        .filter(file -> NAME.matcher(file.name()).matches())
        .toList();
  }

  private static String hundreds(long version) {
    return String.format(Locale.ROOT, "%03d", version / 100);
  }

  /**
   * Whether {@code other} was written after {@code hinted}. Its log of previous metadata files
   * shows that even if the two writers' clocks differ.
   */
  private static boolean follows(TableMetadata other, TableMetadata hinted) {
    String name = new Path(hinted.metadataFileLocation()).getName();
    return other.lastUpdatedMillis() > hinted.lastUpdatedMillis()
        || other.previousFiles().stream()
            .anyMatch(
                earlier ->
                    earlier.file().endsWith("/" + name)
                        && earlier.timestampMillis() == hinted.lastUpdatedMillis());
  }

  /**
   * Empty if the file is truncated or gone. Neither was committed: a catalog deletes the file of a
   * failed commit.
   */
  private Optional<TableMetadata> readIfWhole(String name) {
    try {
      return Optional.of(TableMetadataParser.read(io, new Path(folder, name).toString()));
    } catch (NotFoundException e) {
      return Optional.empty();
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof JsonProcessingException || e.getCause() instanceof EOFException) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
