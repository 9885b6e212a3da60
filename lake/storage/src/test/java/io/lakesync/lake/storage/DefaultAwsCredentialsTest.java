package io.lakesync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefaultAwsCredentialsTest {
  private static final List<String> FILES = List.of("aws.sharedCredentialsFile", "aws.configFile");
  private static final int MAX_LOOKS = 300;

  @Test
  void aRotatedCredentialsFileIsReadAgain(@TempDir Path folder)
      throws IOException, InterruptedException {
    assumeTrue(
        System.getenv().keySet().stream()
            .noneMatch(name -> name.matches("AWS_(?!EC2_METADATA_DISABLED).*")),
        "The chain would find this machine's own credentials first");
    Path file = folder.resolve("credentials");
    FILES.forEach(property -> System.setProperty(property, file.toString()));
    write(file, "FIRST");
    try (DefaultAwsCredentials chain = new DefaultAwsCredentials()) {
      assertThat(chain.resolveCredentials().accessKeyId()).isEqualTo("FIRST");

      // The SDK looks at the file once a second at most.
      for (int look = 0;
          look < MAX_LOOKS && chain.resolveCredentials().accessKeyId().equals("FIRST");
          look++) {
        write(file, "SECOND");
        Thread.sleep(100);
      }

      assertThat(chain.resolveCredentials().accessKeyId()).isEqualTo("SECOND");
    } finally {
      FILES.forEach(System::clearProperty);
    }
  }

  private static void write(Path file, String key) throws IOException {
    Files.writeString(
        file, "[default]\naws_access_key_id = " + key + "\naws_secret_access_key = made-up\n");
  }
}
