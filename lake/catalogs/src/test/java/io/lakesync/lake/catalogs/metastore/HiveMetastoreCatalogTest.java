package io.lakesync.lake.catalogs.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Servers that are no working metastore. {@code HiveMetastoreIT} has a real one. */
class HiveMetastoreCatalogTest {
  @AutoClose private final ServerSocket server;

  HiveMetastoreCatalogTest() throws IOException {
    server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
  }

  @Test
  void aMetastoreThatIsDownIsNamed() throws IOException {
    server.close();

    assertRefused(1, Duration.ofMinutes(1), address() + " cannot be reached");
  }

  @Test
  void aSilentMetastoreIsGivenUp() {
    assertRefused(1, Duration.ofSeconds(3), address() + " does not answer");
  }

  @Test
  void manySilentAddressesShareOneTimeLimit() {
    assertRefused(8, Duration.ofSeconds(1), "within 1 s");
  }

  @Test
  void aServerOfAnotherProtocolIsRefusedWithoutQuotingIt()
      throws InterruptedException, ExecutionException {
    FutureTask<byte[]> answering =
        new FutureTask<>(
            () -> {
              try (Socket client = server.accept()) {
                client.getOutputStream().write("HTTP/1.1 400 hidden\r\n\r\n".getBytes(UTF_8));
                return client.getInputStream().readNBytes(1);
              }
            });
    new Thread(answering).start();

    assertRefused(1, Duration.ofMinutes(1), "no Kerberos, TLS or HTTP");
    answering.get();
  }

  @Test
  void anAnswerOfAnyLengthIsNotKeptInMemory() {
    FutureTask<Boolean> answering =
        new FutureTask<>(
            () -> {
              try (Socket client = server.accept()) {
                TProtocol out = new TBinaryProtocol(new TSocket(client));
                out.writeMessageBegin(new TMessage("get_table_req", TMessageType.REPLY, 0));
                new ThriftStruct(Map.of(0, Collections.nCopies(64, "x".repeat(1 << 20))))
                    .write(out);
                out.getTransport().flush();
                return true;
              }
            });
    new Thread(answering).start();

    assertRefused(1, Duration.ofMinutes(1), "over 32 MB");
    assertThatThrownBy(answering::get)
        .as("the client hung up")
        .hasCauseInstanceOf(TException.class);
  }

  private String address() {
    return "thrift://" + server.getInetAddress().getHostAddress() + ":" + server.getLocalPort();
  }

  private void assertRefused(int addresses, Duration limit, String reason) {
    String uris = String.join(",", Collections.nCopies(addresses, address()));
    CatalogOptions options =
        new CatalogOptions(new Location(uris, Map.of("lakesync.catalog.uri", uris)));
    assertThatThrownBy(() -> new HiveMetastoreCatalog(options, "delta", limit).lookUp("a.b"))
        .isInstanceOf(ReadRefusedException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hidden");
  }
}
