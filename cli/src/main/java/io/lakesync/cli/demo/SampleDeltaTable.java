package io.lakesync.cli.demo;

import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;

/**
 * A Delta table of orders, written with Delta Kernel. Each change is one commit and returns its
 * version. An update or a delete rewrites the file that holds the row, as Spark does.
 */
final class SampleDeltaTable {
  private static final String WRITER = "LakeSync demo";
  private static final StructType SCHEMA =
      new StructType()
          .add("id", LongType.LONG)
          .add("customer", StringType.STRING)
          .add("status", StringType.STRING)
          .add("amount", new DecimalType(10, 2));
  private static final List<Function<SampleOrder, Object>> VALUES =
      List.of(SampleOrder::id, SampleOrder::customer, SampleOrder::status, SampleOrder::amount);

  private record DataFile(AddFile action, List<SampleOrder> orders) {}

  private final Engine engine = DefaultEngine.create(new Configuration());
  private final String root;
  private final List<DataFile> files = new ArrayList<>();

  SampleDeltaTable(Path root) {
    this.root = root.toString();
  }

  long create(List<SampleOrder> orders) throws IOException {
    Transaction creation =
        TableManager.buildCreateTableTransaction(root, SCHEMA, WRITER).build(engine);
    return commit(creation, orders, List.of());
  }

  long insert(List<SampleOrder> orders) throws IOException {
    return commit(begin(), orders, List.of());
  }

  long setStatus(long id, String status) throws IOException {
    return rewrite(
        id, orders -> orders.stream().map(o -> o.id() == id ? o.withStatus(status) : o).toList());
  }

  long delete(long id) throws IOException {
    return rewrite(id, orders -> orders.stream().filter(order -> order.id() != id).toList());
  }

  private long rewrite(long id, UnaryOperator<List<SampleOrder>> change) throws IOException {
    DataFile old =
        files.stream()
            .filter(file -> file.orders().stream().anyMatch(order -> order.id() == id))
            .findAny()
            .orElseThrow();
    files.remove(old);
    Row removal = old.action().toRemoveFileRow(true, Optional.empty());
    return commit(
        begin(),
        change.apply(old.orders()),
        List.of(SingleAction.createRemoveFileSingleAction(removal)));
  }

  private Transaction begin() {
    return TableManager.loadSnapshot(root)
        .build(engine)
        .buildUpdateTableTransaction(WRITER, Operation.WRITE)
        .build(engine);
  }

  private long commit(Transaction transaction, List<SampleOrder> orders, List<Row> removals)
      throws IOException {
    List<Row> actions = new ArrayList<>(removals);
    for (Row addition : write(transaction.getTransactionState(engine), orders)) {
      actions.add(addition);
      files.add(
          new DataFile(new AddFile(addition.getStruct(SingleAction.ADD_FILE_ORDINAL)), orders));
    }
    return transaction
        .commit(
            engine,
            CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())))
        .getVersion();
  }

  private List<Row> write(Row state, List<SampleOrder> orders) throws IOException {
    CloseableIterator<FilteredColumnarBatch> data =
        Transaction.transformLogicalData(
            engine, state, Utils.singletonCloseableIterator(batch(orders)), Map.of());
    DataWriteContext context = Transaction.getWriteContext(engine, state, Map.of());
    CloseableIterator<DataFileStatus> written =
        engine
            .getParquetHandler()
            .writeParquetFiles(context.getTargetDirectory(), data, context.getStatisticsColumns());
    return Transaction.generateAppendActions(engine, state, written, context).toInMemoryList();
  }

  private static FilteredColumnarBatch batch(List<SampleOrder> orders) {
    ColumnVector[] columns = new ColumnVector[SCHEMA.length()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] =
          DefaultGenericVector.fromList(
              SCHEMA.at(i).getDataType(), orders.stream().map(VALUES.get(i)).toList());
    }
    return new FilteredColumnarBatch(
        new DefaultColumnarBatch(orders.size(), SCHEMA, columns), Optional.empty());
  }
}
