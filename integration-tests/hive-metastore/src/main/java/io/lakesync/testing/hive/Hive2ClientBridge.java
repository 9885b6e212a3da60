package io.lakesync.testing.hive;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.TProcessorFactory;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolDecorator;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/**
 * A port for the writers in Spark, whose Hive 2.3 client calls {@code get_table}, which Hive 4.0.1
 * has dropped. It translates that one method, and passes the others on to the metastore.
 */
final class Hive2ClientBridge implements TProcessor {
  private final ThriftHiveMetastore.Client metastore;
  private final TProcessor otherMethods;

  private Hive2ClientBridge(int metastorePort) {
    try {
      TSocket socket = new TSocket("127.0.0.1", metastorePort);
      socket.open();
      metastore = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
    } catch (TTransportException e) {
      throw new IllegalStateException(e);
    }
    otherMethods = new ThriftHiveMetastore.Processor<>(metastore);
  }

  /** Returns the bridge's port. */
  static int start(int metastorePort) throws TTransportException {
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    TProcessorFactory bridges =
        new TProcessorFactory(null) {
          @Override
          public TProcessor getProcessor(TTransport connection) {
            return new Hive2ClientBridge(metastorePort);
          }
        };
    TThreadPoolServer server =
        new TThreadPoolServer(new TThreadPoolServer.Args(socket).processorFactory(bridges));
    new Thread(server::serve).start();
    return socket.getServerSocket().getLocalPort();
  }

  @Override
  public void process(TProtocol in, TProtocol out) throws TException {
    TMessage call = in.readMessageBegin();
    if (call.name.equals("get_table")) {
      getTable(call, in, out);
      return;
    }
    TProtocol rewound =
        new TProtocolDecorator(in) {
          @Override
          public TMessage readMessageBegin() {
            return call;
          }
        };
    otherMethods.process(rewound, out);
  }

  private void getTable(TMessage call, TProtocol in, TProtocol out) throws TException {
    // The old method's arguments have the same field numbers as the new one's request.
    GetTableRequest request = new GetTableRequest();
    request.read(in);
    TBase<?, ?> result;
    short field = 0;
    try {
      result = metastore.get_table_req(request).getTable();
    } catch (NoSuchObjectException e) {
      result = e;
      field = 2;
    }
    out.writeMessageBegin(new TMessage(call.name, TMessageType.REPLY, call.seqid));
    out.writeFieldBegin(new TField("", TType.STRUCT, field));
    result.write(out);
    out.writeFieldStop();
    out.getTransport().flush();
  }
}
