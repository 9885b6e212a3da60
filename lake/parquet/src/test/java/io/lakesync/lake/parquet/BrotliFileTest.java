package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.ParquetTestFile.named;
import static org.assertj.core.api.Assertions.assertThat;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.Encoder;
import io.lakesync.lake.api.Type.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrotliFileTest {
  @Test
  void pagesFromGooglesEncoderAreRead(@TempDir Path folder) throws IOException {
    Brotli4jLoader.ensureAvailability();
    Object[] values = IntStream.range(0, 3000).map(row -> row * row).boxed().toArray();
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(values);
    file.write(writer -> writer.withCodecFactory(new Brotli()).withPageRowCountLimit(1000));

    assertThat(file.values(named("a", Kind.INT))).containsExactly(values);
    assertThat(readByParquetJava(file.path)).containsExactly(values);
  }

  /** Reads as the formats' libraries do, for verify and for Delta's checkpoints. */
  private static List<Object> readByParquetJava(Path file) throws IOException {
    List<Object> values = new ArrayList<>();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
            .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        values.add(row.getInteger("a", 0));
      }
    }
    return values;
  }

  /** parquet-java cannot compress with Brotli. */
  private static final class Brotli implements CompressionCodecFactory, BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      return BytesInput.from(Encoder.compress(page.toInputStream().readAllBytes()));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.BROTLI;
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
      return this;
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void release() {}
  }
}
