package io.lakesync.lake.hudi.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hudi.storage.StoragePath;
import org.apache.hudi.storage.hadoop.HoodieHadoopStorage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TruncationCheckingLogStreamTest {
  @TempDir Path folder;

  @Test
  void anEndBeforeTheKnownLengthIsNoEndOfFile() throws IOException {
    try (TruncationCheckingLogStream log = fourBytesOf(8)) {
      assertThat(log.readInt()).isEqualTo(255);
      assertThatThrownBy(log::readInt)
          .isInstanceOf(ReadRefusedException.class)
          .hasMessageContaining("broke off");
    }
  }

  @Test
  void theRealEndStillIs() throws IOException {
    try (TruncationCheckingLogStream log = fourBytesOf(4)) {
      log.seek(2);
      assertThatThrownBy(log::readInt).isInstanceOf(EOFException.class);
    }
  }

  private TruncationCheckingLogStream fourBytesOf(long length) throws IOException {
    URI file = Files.write(folder.resolve("log"), new byte[] {0, 0, 0, -1}).toUri();
    HoodieHadoopStorage storage =
        new HoodieHadoopStorage(FileSystem.getLocal(new Configuration()).getRaw());
    return new TruncationCheckingLogStream(
        storage.openSeekable(new StoragePath(file), 1024, true), "log", length);
  }
}
