package io.lakesync.testing;

import io.delta.kernel.Operation;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.transaction.CreateTableTransactionBuilder;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.roaringbitmap.RoaringBitmap;

/** The log of a Delta table that Delta Kernel writes from this JVM, far more cheaply than Spark. */
public final class KernelLog {
  private static final String WRITER = "LakeSync tests";
  private static final Engine ENGINE = DefaultEngine.create(new Configuration());
  private static final int PORTABLE_BITMAP_MAGIC = 1_681_511_377;

  private final Path folder;
  private final StructType columns;

  /**
   * A data file, as the log names it.
   *
   * @param deleted the positions of the rows that its deletion vector removes
   */
  public record Entry(
      String name, long bytes, Map<String, String> partition, RoaringBitmap deleted) {
    /** A whole file that lies in the table's folder. */
    public static Entry of(Path file) {
      return new Entry(
          file.getFileName().toString(), file.toFile().length(), Map.of(), new RoaringBitmap());
    }

    public Entry without(RoaringBitmap rows) {
      return new Entry(name, bytes, partition, rows);
    }
  }

  /** Creates an empty table. */
  public KernelLog(Path folder, StructType columns, String... partitionColumns) {
    this.folder = folder;
    this.columns = columns;
    CreateTableTransactionBuilder creation =
        TableManager.buildCreateTableTransaction(folder.toString(), columns, WRITER)
            .withTableProperties(Map.of("delta.enableDeletionVectors", "true"));
    if (partitionColumns.length > 0) {
      creation.withDataLayoutSpec(
          DataLayoutSpec.partitioned(Stream.of(partitionColumns).map(Column::new).toList()));
    }
    commit(creation.build(ENGINE), Stream.empty()).run();
  }

  /** Makes one new version, and a checkpoint if one is due. */
  public void commit(List<Entry> added, List<Entry> removed) {
    commitAlone(added, removed).run();
  }

  /** Makes one new version, and returns what makes its checkpoint if one is due. */
  public Runnable commitAlone(List<Entry> added, List<Entry> removed) {
    return commit(
        TableManager.loadSnapshot(folder.toString())
            .build(ENGINE)
            .buildUpdateTableTransaction(WRITER, Operation.WRITE)
            .build(ENGINE),
        Stream.concat(removed.stream().map(this::removal), added.stream().map(this::addition)));
  }

  private static Runnable commit(Transaction transaction, Stream<Row> actions) {
    TransactionCommitResult result =
        transaction.commit(
            ENGINE,
            CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
    return () ->
        result.getPostCommitHooks().stream()
            .filter(hook -> hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT)
            .forEach(hook -> Unchecked.run(() -> hook.threadSafeInvoke(ENGINE)));
  }

  private Row addition(Entry file) {
    return SingleAction.createAddFileSingleAction(action(file));
  }

  private Row removal(Entry file) {
    return SingleAction.createRemoveFileSingleAction(
        new AddFile(action(file)).toRemoveFileRow(true, Optional.empty()));
  }

  private Row action(Entry file) {
    return AddFile.createAddFileRow(
        columns,
        file.name(),
        VectorUtils.stringStringMapValue(file.partition()),
        file.bytes(),
        0,
        true,
        deletionVector(file.deleted()),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  private static Optional<DeletionVectorDescriptor> deletionVector(RoaringBitmap deleted) {
    if (deleted.isEmpty()) {
      return Optional.empty();
    }
    ByteBuffer bitmap = ByteBuffer.allocate(16 + deleted.serializedSizeInBytes());
    bitmap.order(ByteOrder.LITTLE_ENDIAN).putInt(PORTABLE_BITMAP_MAGIC).putLong(1).putInt(0);
    deleted.serialize(bitmap);
    return Optional.of(
        new DeletionVectorDescriptor(
            DeletionVectorDescriptor.INLINE_DV_MARKER,
            Base85Codec.encodeBytes(bitmap.array()),
            Optional.empty(),
            bitmap.capacity(),
            deleted.getLongCardinality()));
  }
}
