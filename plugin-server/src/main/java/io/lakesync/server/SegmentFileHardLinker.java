package io.lakesync.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lakesync.core.mask.MaskFile;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;

/** Shares files between segments' folders, by hard links. */
final class SegmentFileHardLinker {
  /** Parsing each of the metadata's hundreds of lines would be a large part of a mask's cost. */
  private static final Pattern NAME_ENTRY =
      Pattern.compile("^(segment\\.name *= *).*", Pattern.MULTILINE | Pattern.UNIX_LINES);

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
    Path metadata = SegmentDirectoryPaths.findMetadataFile(folder.toFile()).toPath();
    String renamed =
        NAME_ENTRY.matcher(Files.readString(metadata, ISO_8859_1)).replaceAll("$1" + name);
    Files.writeString(metadata, renamed, ISO_8859_1);
  }

  /** Those of a folder's files that another folder has too. */
  static List<Path> sharedFiles(Path folder) throws IOException {
    List<Path> shared = new ArrayList<>();
    for (Path file : contents(folder)) {
      if (Files.isRegularFile(file) && (int) Files.getAttribute(file, "unix:nlink") > 1) {
        shared.add(file);
      }
    }
    return shared;
  }

  /** Replaces each of the folder's shared files with a copy. */
  static void unshare(Path folder, List<Path> sharedFiles) throws IOException {
    Path copy = folder.resolve("lakesync.copy");
    for (Path file : sharedFiles) {
      Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** The folder and all that is in it, with each folder before its own contents. */
  private static List<Path> contents(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.toList();
    }
  }
}
