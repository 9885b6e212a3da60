package io.lakesync.lake.catalogs.metastore;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/**
 * A connection that calls a Thrift service in the binary protocol, without framing, SASL or TLS.
 * Another thread may close it to end a call.
 */
final class ThriftConnection implements AutoCloseable {
  private static final int MAX_ANSWER_MEGABYTES = 32;
  private static final int MAX_TEXT_BYTES = 16 << 20;
  private static final int MAX_ELEMENTS = 1 << 20;

  private final Socket socket = new Socket();
  private final String address;
  private final Duration silenceLimit;

  /**
   * Does not connect yet.
   *
   * @param address in the form {@code thrift://host:port}
   * @param silenceLimit the longest wait to connect, and for the next bytes of an answer
   */
  ThriftConnection(String address, Duration silenceLimit) {
    this.address = address;
    this.silenceLimit = silenceLimit;
  }

  /** The result has the return value as field 0, or else one of the method's exceptions. */
  ThriftStruct call(String method, ThriftStruct arguments) throws IOException, TException {
    if (!socket.isConnected()) {
      connect();
    }
    TSocket transport = new SizeLimitedTransport(socket);
    transport.setSocketTimeout((int) silenceLimit.toMillis());
    TProtocol protocol = new TBinaryProtocol(transport, MAX_TEXT_BYTES, MAX_ELEMENTS, true, true);
    protocol.writeMessageBegin(new TMessage(method, TMessageType.CALL, 0));
    arguments.write(protocol);
    protocol.writeMessageEnd();
    transport.flush();
    if (protocol.readMessageBegin().type == TMessageType.EXCEPTION) {
      throw TApplicationException.readFrom(protocol);
    }
    ThriftStruct result = ThriftStruct.read(protocol);
    protocol.readMessageEnd();
    return result;
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // Every answer has been read, or given up on.
    }
  }

  private void connect() throws IOException {
    int colon = address.lastIndexOf(':');
    socket.connect(
        new InetSocketAddress(
            address.substring("thrift://".length(), colon),
            Integer.parseInt(address.substring(colon + 1))),
        (int) silenceLimit.toMillis());
  }

  @Override
  public String toString() {
    return address;
  }

  /** Thrift limits each text and list, but not an answer as a whole, which is held in memory. */
  private static final class SizeLimitedTransport extends TSocket {
    private long received;

    SizeLimitedTransport(Socket socket) throws TTransportException {
      super(socket);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws TTransportException {
      int count = super.read(buffer, offset, length);
      received += count;
      if (received > MAX_ANSWER_MEGABYTES << 20) {
        throw new ReadRefusedException(
            "the metastore answered with over %s MB. Check catalog.uri, or mirror the table by its path."
                .formatted(MAX_ANSWER_MEGABYTES));
      }
      return count;
    }
  }
}
