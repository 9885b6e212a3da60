package io.lakesync.lake.iceberg.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.iceberg.schema.IcebergSchemaConverter;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory index of the keys in a table's equality delete files. Each file is read only once
 * while the keys fit the memory budget, and checking a row takes one look-up however many files
 * there are.
 */
public final class EqualityDeleteIndex implements DeleteKeyMemoryBudget.KeyCache {
  private static final int ENTRY_BYTES = 48;
  private static final int LINK_BYTES = 24;

  private final DeleteKeyMemoryBudget budget;
  private final Map<Set<Integer>, DeletedKeys> keysByFields = new ConcurrentHashMap<>();
  private final Set<String> loaded = new HashSet<>();
  private long bytes;

  /** The deleted keys for one set of equality fields. */
  private record DeletedKeys(List<NestedField> columns, Map<Object, FileList> filesByKey) {}

  /** A linked list of the delete files that contain one key. */
  private record FileList(String file, @Nullable FileList next) {}

  public EqualityDeleteIndex(DeleteKeyMemoryBudget budget) {
    this.budget = budget;
  }

  /**
   * Finds the deleted rows in a part of a data file, by reading its key columns. They are numbered
   * from the part's first row.
   */
  public BitSet deletedRows(
      DataOrDeleteFileReader rows,
      DataFileAndDeletesDescriptor data,
      Part part,
      DeleteFilesOfDataFile deletes)
      throws IOException {
    if (deletes.equalityDeletes().isEmpty()) {
      return new BitSet();
    }
    BitSet deleted = new BitSet();
    budget.run(
        data.file().path(),
        () -> {
          load(rows, deletes);
          markDeleted(rows, data, part, deletes.equalityDeletes(), deleted);
        });
    return deleted;
  }

  @Override
  public synchronized void clear() {
    keysByFields.clear();
    loaded.clear();
    budget.release(bytes);
    budget.remove(this);
    bytes = 0;
  }

  private synchronized void load(DataOrDeleteFileReader rows, DeleteFilesOfDataFile deletes)
      throws IOException {
    budget.add(this);
    for (DeleteFile file : deletes.equalityDeletes()) {
      if (!loaded.contains(file.location())) {
        DeletedKeys keys =
            keysByFields.computeIfAbsent(
                fields(file),
                ids ->
                    new DeletedKeys(
                        TypeUtil.select(deletes.schemaWith(ids), ids).columns(),
                        new ConcurrentHashMap<>()));
        forEachKey(
            rows,
            DataFileAndDeletesDescriptor.of(file),
            keys.columns,
            Part.WHOLE,
            key -> add(keys, key, file.location()));
        loaded.add(file.location());
      }
    }
  }

  /**
   * Sets the bit of each deleted row. It takes no lock, so that threads can read their data files
   * in parallel.
   */
  private void markDeleted(
      DataOrDeleteFileReader rows,
      DataFileAndDeletesDescriptor data,
      Part part,
      List<DeleteFile> files,
      BitSet deleted)
      throws IOException {
    Set<String> applying = files.stream().map(DeleteFile::location).collect(Collectors.toSet());
    for (Set<Integer> fields :
        files.stream().map(EqualityDeleteIndex::fields).distinct().toList()) {
      DeletedKeys keys = requireNonNull(keysByFields.get(fields));
      AtomicInteger row = new AtomicInteger();
      forEachKey(
          rows,
          data,
          keys.columns,
          part,
          key -> {
            int index = row.getAndIncrement();
            if (isListedBy(keys.filesByKey.get(key), applying)) {
              deleted.set(index);
            }
          });
    }
  }

  private void add(DeletedKeys keys, Object key, String file) {
    FileList earlier = keys.filesByKey.get(key);
    long size = LINK_BYTES + (earlier == null ? ENTRY_BYTES + RowBatcher.heapBytes(key) : 0);
    budget.reserve(size);
    bytes += size;
    keys.filesByKey.put(key, new FileList(file, earlier));
  }

  private static Set<Integer> fields(DeleteFile file) {
    return Set.copyOf(file.equalityFieldIds());
  }

  private static boolean isListedBy(@Nullable FileList first, Set<String> files) {
    for (FileList list = first; list != null; list = list.next) {
      if (files.contains(list.file)) {
        return true;
      }
    }
    return false;
  }

  private static void forEachKey(
      DataOrDeleteFileReader rows,
      DataFileAndDeletesDescriptor file,
      List<NestedField> columns,
      Part part,
      Consumer<Object> action)
      throws IOException {
    List<Type> types =
        columns.stream()
            .map(c -> IcebergSchemaConverter.field(c, NestedField::name).type())
            .toList();
    rows.read(
        file,
        columns,
        part,
        SkippedRows.NONE,
        batch -> {
          for (int row = 0; row < batch.rows(); row++) {
            List<@Nullable Object> key = new ArrayList<>(columns.size());
            for (int i = 0; i < columns.size(); i++) {
              addLeaves(columns.get(i), batch.columns().get(i).get(row, types.get(i)), key);
            }
            Object only = key.size() == 1 ? key.get(0) : null;
            action.accept(only == null ? key : only);
          }
        });
  }

  /**
   * Flattens a value into the key. A null struct gives a null for each field, and a byte array
   * becomes a string so that it is compared by content.
   */
  private static void addLeaves(
      NestedField field, @Nullable Object value, List<@Nullable Object> key) {
    if (!field.type().isStructType()) {
      key.add(value instanceof byte[] binary ? new String(binary, ISO_8859_1) : value);
      return;
    }
    List<NestedField> members = field.type().asStructType().fields();
    for (int i = 0; i < members.size(); i++) {
      addLeaves(members.get(i), value == null ? null : ((List<?>) value).get(i), key);
    }
  }
}
