package io.lakesync.lake.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.RowBatches;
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
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a table's equality delete files. Each file is read once, for as long as the keys fit
 * their allowance, and a row costs one look-up however many files there are.
 */
final class EqualityDeletes implements Allowance.Keeper {
  private static final int ENTRY_BYTES = 48;
  private static final int LINK_BYTES = 24;

  private final Allowance allowance;
  private final Map<Set<Integer>, Keys> keysByFields = new ConcurrentHashMap<>();
  private final Set<String> loaded = new HashSet<>();
  private long bytes;

  /** The keys that one set of fields makes. */
  private record Keys(List<NestedField> columns, Map<Object, Listing> listings) {}

  /** The delete files that list one key. */
  private record Listing(String file, @Nullable Listing next) {}

  EqualityDeletes(Allowance allowance) {
    this.allowance = allowance;
  }

  /** Reads the key columns of a part of a data file, to find the positions of its deleted rows. */
  LongPredicate deletedRows(FileRows rows, Locator data, Part part, Deletes deletes)
      throws IOException {
    if (deletes.byKey().isEmpty()) {
      return row -> false;
    }
    long firstRow = rows.firstRow(data.file(), part);
    BitSet deleted = new BitSet();
    allowance.spendOn(
        data.file().path(),
        () -> {
          load(rows, deletes);
          mark(rows, data, part, deletes.byKey(), deleted);
        });
    return row -> deleted.get(Math.toIntExact(row - firstRow));
  }

  @Override
  public synchronized void forget() {
    keysByFields.clear();
    loaded.clear();
    allowance.giveBack(bytes);
    allowance.remove(this);
    bytes = 0;
  }

  private synchronized void load(FileRows rows, Deletes deletes) throws IOException {
    allowance.add(this);
    for (DeleteFile file : deletes.byKey()) {
      if (!loaded.contains(file.location())) {
        Keys keys =
            keysByFields.computeIfAbsent(
                fields(file),
                ids ->
                    new Keys(
                        TypeUtil.select(deletes.schemaWith(ids), ids).columns(),
                        new ConcurrentHashMap<>()));
        forEachKey(
            rows,
            Locator.of(file),
            keys.columns,
            Part.WHOLE,
            key -> add(keys, key, file.location()));
        loaded.add(file.location());
      }
    }
  }

  /** Takes no lock, so that several threads can each read their own data file. */
  private void mark(FileRows rows, Locator data, Part part, List<DeleteFile> files, BitSet deleted)
      throws IOException {
    Set<String> applying = files.stream().map(DeleteFile::location).collect(Collectors.toSet());
    for (Set<Integer> fields : files.stream().map(EqualityDeletes::fields).distinct().toList()) {
      Keys keys = requireNonNull(keysByFields.get(fields));
      AtomicInteger row = new AtomicInteger();
      forEachKey(
          rows,
          data,
          keys.columns,
          part,
          key -> {
            int index = row.getAndIncrement();
            if (isListedBy(keys.listings.get(key), applying)) {
              deleted.set(index);
            }
          });
    }
  }

  private void add(Keys keys, Object key, String file) {
    Listing earlier = keys.listings.get(key);
    long size = LINK_BYTES + (earlier == null ? ENTRY_BYTES + RowBatches.heapBytes(key) : 0);
    allowance.take(size);
    bytes += size;
    keys.listings.put(key, new Listing(file, earlier));
  }

  private static Set<Integer> fields(DeleteFile file) {
    return Set.copyOf(file.equalityFieldIds());
  }

  private static boolean isListedBy(@Nullable Listing first, Set<String> files) {
    for (Listing listing = first; listing != null; listing = listing.next) {
      if (files.contains(listing.file)) {
        return true;
      }
    }
    return false;
  }

  private static void forEachKey(
      FileRows rows, Locator file, List<NestedField> columns, Part part, Consumer<Object> action)
      throws IOException {
    List<Type> types =
        columns.stream().map(c -> Columns.field(c, NestedField::name).type()).toList();
    rows.read(
        file,
        columns,
        part,
        row -> false,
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

  /** The fields of a null struct are null. Bytes become text, which compares by content. */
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
