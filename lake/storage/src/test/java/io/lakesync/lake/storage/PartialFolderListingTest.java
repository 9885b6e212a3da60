package io.lakesync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartialFolderListingTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void aStoreThatCannotListByPrefixIsListedOnceForSeveral() throws IOException {
    for (String name : List.of("10", "20", "30")) {
      Files.writeString(folder.resolve(name), name);
    }
    Path path = new Path(folder.toUri());
    List<Path> listed = new ArrayList<>();
    try (FileSystem disk =
        new RawLocalFileSystem() {
          @Override
          public FileStatus[] listStatus(Path wanted) throws IOException {
            listed.add(wanted);
            return super.listStatus(wanted);
          }
        }) {
      disk.initialize(folder.toUri(), HadoopConfigurationFactory.of(Map.of()));

      assertThat(PartialFolderListing.startingWith(disk, path, Set.of("1", "3")))
          .map(ListedFile::name)
          .containsExactly("10", "30");
    }
    assertThat(listed).containsExactly(path);
  }
}
