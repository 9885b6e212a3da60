package io.lakesync.server;

import io.lakesync.core.mask.MaskFile;
import io.lakesync.core.segment.SegmentPropertiesFileWriter;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;

/** Shares files between segments' folders, by hard links. */
final class SegmentFileHardLinker {
  private SegmentFileHardLinker() {}

  /** Gives a new folder the files of another, except its mask. The metadata is a copy. */
  static void link(Path source, Path target) throws IOException {
    for (Path file : contents(source)) {
      Path twin = target.resolve(source.relativize(file));
      if (Files.isDirectory(file)) {
        Files.createDirectories(twin);
      } else if (file.endsWith(V1Constants.MetadataKeys.METADATA_FILE_NAME)) {
        Files.copy(file, twin);
      } else if (!file.endsWith(MaskFile.NAME)) {
        linkOrCopy(file, twin);
      }
    }
  }

  private static void linkOrCopy(Path file, Path twin) throws IOException {
    try {
      Files.createLink(twin, file);
    } catch (FileSystemException | UnsupportedOperationException e) {
      // The two are on the disks of different tiers, or the file system has no links.
      Files.copy(file, twin);
    }
  }

  /** Pinot takes a segment's name from its metadata, not from its folder. */
  static void setSegmentName(Path folder, String name) throws IOException {
    SegmentPropertiesFileWriter.update(
        SegmentDirectoryPaths.findMetadataFile(folder.toFile()).toPath(),
        Map.of(V1Constants.MetadataKeys.Segment.SEGMENT_NAME, name),
        Set.of());
  }

  static boolean isShared(Path folder) throws IOException {
    return !sharedFiles(folder).isEmpty();
  }

  /** Replaces each shared file with a copy. */
  static void unshare(Path folder) throws IOException {
    Path copy = folder.resolve("lakesync.copy");
    for (Path file : sharedFiles(folder)) {
      Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      List<Path> files = contents(folder);
      for (int i = files.size() - 1; i >= 0; i--) {
        Files.delete(files.get(i));
      }
    }
  }

  private static List<Path> sharedFiles(Path folder) throws IOException {
    List<Path> shared = new ArrayList<>();
    for (Path file : contents(folder)) {
      if (Files.isRegularFile(file) && (int) Files.getAttribute(file, "unix:nlink") > 1) {
        shared.add(file);
      }
    }
    return shared;
  }

  /** The folder and all that is in it, with each folder before its own contents. */
  private static List<Path> contents(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.toList();
    }
  }
}
