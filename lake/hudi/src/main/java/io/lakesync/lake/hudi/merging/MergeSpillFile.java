package io.lakesync.lake.hudi.merging;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.parquet.variant.ReencodedVariant;
import io.lakesync.lake.parquet.variant.VariantDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file for the log records and base rows that do not fit in a merge's memory. Where the
 * operating system allows it, the file is unlinked as soon as it is open, so that even a crash
 * leaves nothing behind.
 */
final class MergeSpillFile implements Closeable {
  private static final int BUFFER_BYTES = 32 << 10;

  private enum Kind {
    LOGGED_ROW,
    DELETION,
    BASE_ROW
  }

  private final Kryo kryo = new Kryo();
  private final Path scratch;
  private final FileChannel file;
  private final Output out;
  private long entries;

  MergeSpillFile(Path scratch) {
    this.scratch = scratch;
    kryo.setReferences(false);
    kryo.setClassLoader(MergeSpillFile.class.getClassLoader());
    kryo.addDefaultSerializer(List.class, new Lists());
    kryo.addDefaultSerializer(Map.Entry.class, new Entries());
    kryo.register(VariantValue.class, new Variants());
    List.of(
            Kind.class,
            Object[].class,
            byte[].class,
            BigDecimal.class,
            Instant.class,
            LocalDate.class)
        .forEach(kryo::register);
    try {
      Path name = Files.createTempFile(Files.createDirectories(scratch), "lakesync-merge", null);
      file =
          FileChannel.open(
              name,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw noRoom(e);
    }
    out = new Output(Channels.newOutputStream(file), BUFFER_BYTES);
  }

  void addLogged(Object key, RecordChange change) {
    if (change instanceof RecordChange.Row row) {
      add(Kind.LOGGED_ROW, key, row.values());
    } else {
      add(Kind.DELETION, key, ((RecordChange.Deletion) change).order().toArray());
    }
  }

  void addBase(Object key, @Nullable Object[] row) {
    add(Kind.BASE_ROW, key, row);
  }

  void replay(SpillingLogMerger merge) throws IOException {
    out.flush();
    Input in = new Input(Channels.newInputStream(file.position(0)), BUFFER_BYTES);
    for (long entry = 0; entry < entries; entry++) {
      Kind kind = kryo.readObject(in, Kind.class);
      Object key = kryo.readClassAndObject(in);
      Object[] values = kryo.readObject(in, Object[].class);
      switch (kind) {
        case LOGGED_ROW -> merge.addLogged(key, new RecordChange.Row(values));
        case DELETION -> merge.addLogged(key, new RecordChange.Deletion(Arrays.asList(values)));
        case BASE_ROW -> merge.addBase(key, values);
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void add(Kind kind, Object key, @Nullable Object[] values) {
    try {
      kryo.writeObject(out, kind);
      kryo.writeClassAndObject(out, key);
      kryo.writeObject(out, values);
    } catch (KryoException e) {
      throw noRoom(e);
    }
    entries++;
  }

  private ReadRefusedException noRoom(Exception cause) {
    return new ReadRefusedException(
        "its merge could not write to %s (%s). Make room there, or compact the table."
            .formatted(scratch, cause.getMessage()),
        cause);
  }

  /** Reads every list back as an ArrayList, since Kryo cannot construct most of the JDK's lists. */
  private static final class Lists extends CollectionSerializer {
    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature has a raw type.
    protected Collection create(Kryo kryo, Input in, Class<Collection> type) {
      return new ArrayList<>();
    }
  }

  private static final class Variants extends Serializer<VariantValue> {
    @Override
    public void write(Kryo kryo, Output out, VariantValue variant) {
      ReencodedVariant encoded = ReencodedVariant.of(variant);
      kryo.writeObject(out, encoded.metadata());
      kryo.writeObject(out, encoded.value());
    }

    @Override
    public VariantValue read(Kryo kryo, Input in, Class<VariantValue> type) {
      return VariantDecoder.decode(
          "", kryo.readObject(in, byte[].class), kryo.readObject(in, byte[].class));
    }
  }

  private static final class Entries extends Serializer<Map.Entry<?, ?>> {
    @Override
    public void write(Kryo kryo, Output out, Map.Entry<?, ?> entry) {
      kryo.writeClassAndObject(out, entry.getKey());
      kryo.writeClassAndObject(out, entry.getValue());
    }

    @Override
    public Map.Entry<?, ?> read(Kryo kryo, Input in, Class<Map.Entry<?, ?>> type) {
      return new AbstractMap.SimpleImmutableEntry<>(
          kryo.readClassAndObject(in), kryo.readClassAndObject(in));
    }
  }
}
