package io.lakesync.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/**
 * A loopback port that forwards to the {@link S3Server}, records each request, and can spoil some.
 * It passes bytes through, so signatures still hold, and serves one request per connection.
 */
public final class S3Front implements AutoCloseable {
  private static final String END_OF_HEAD = "\r\n\r\n";
  private static final int BUFFER_BYTES = 128 << 10;

  private final int serverPort;
  private final ServerSocket listener =
      Unchecked.get(() -> new ServerSocket(0, 200, InetAddress.getLoopbackAddress()));
  private final ExecutorService threads = Executors.newCachedThreadPool(S3Front::daemon);
  private final Queue<S3Request> requests = new ConcurrentLinkedQueue<>();
  private final List<Injection> injections = new CopyOnWriteArrayList<>();
  private volatile Duration delay = Duration.ZERO;

  /** What can go wrong with a request. */
  public enum Fault {
    /** 503 SlowDown. */
    SLOW_DOWN,
    /** 500 InternalError. */
    SERVER_ERROR,
    /** No answer, until the client gives up or the injection is closed. */
    HANG,
    /** The connection breaks halfway through the body, or before an answer that has none. */
    CUT
  }

  /** A fault in force. Closing it ends the fault, and lets hanging requests go on. */
  public final class Injection implements AutoCloseable {
    private final Fault fault;
    private final int times;
    private final Predicate<S3Request> victims;
    private final CountDownLatch ended = new CountDownLatch(1);
    private int hits;

    private Injection(Fault fault, int times, Predicate<S3Request> victims) {
      this.fault = fault;
      this.times = times;
      this.victims = victims;
    }

    /** How many requests it has spoiled. */
    public synchronized int hits() {
      return hits;
    }

    private synchronized boolean takes(S3Request request) {
      if (hits == times || !victims.test(request)) {
        return false;
      }
      hits++;
      return true;
    }

    @Override
    public void close() {
      injections.remove(this);
      ended.countDown();
    }
  }

  S3Front(int serverPort) {
    this.serverPort = serverPort;
    threads.execute(this::accept);
  }

  public String endpoint() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** The Hadoop options with which a lake format reads through this front. */
  public Map<String, String> options(S3Server.Account account) {
    return Map.of(
        "fs.s3a.endpoint", endpoint(),
        "fs.s3a.endpoint.region", S3Server.REGION,
        "fs.s3a.access.key", account.accessKey(),
        "fs.s3a.secret.key", account.secretKey());
  }

  /** Every request so far, in order of arrival. */
  public List<S3Request> requests() {
    return List.copyOf(requests);
  }

  /** The requests that arrive while an action runs. */
  public List<S3Request> during(Runnable action) {
    int before = requests.size();
    action.run();
    return requests.stream().skip(before).toList();
  }

  /** Makes every later request wait this long, as the distance to a real store would. */
  public void delayEachRequest(Duration latency) {
    delay = latency;
  }

  /** Spoils the next requests that match, up to a number of times. */
  public Injection inject(Fault fault, int times, Predicate<S3Request> victims) {
    Injection injection = new Injection(fault, times, victims);
    injections.add(injection);
    return injection;
  }

  @Override
  public void close() {
    injections.forEach(Injection::close);
    Unchecked.run(listener::close);
  }

  private void accept() {
    while (!listener.isClosed()) {
      untilDisconnected(
          () -> {
            Socket client = listener.accept();
            threads.execute(() -> untilDisconnected(() -> serve(client)));
          });
    }
  }

  private void serve(Socket client) throws IOException, InterruptedException {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream input = new BufferedInputStream(client.getInputStream());
      String head = readHead(input);
      S3Request request = S3Request.parse(head);
      requests.add(request);
      Thread.sleep(delay.toMillis());
      Optional<Injection> injection = injections.stream().filter(i -> i.takes(request)).findFirst();
      if (injection.isEmpty()) {
        forward(head, input, client.getOutputStream());
        return;
      }
      switch (injection.get().fault) {
        case SLOW_DOWN -> refuse(client, request, "503 Service Unavailable", "SlowDown");
        case SERVER_ERROR -> refuse(client, request, "500 Server Error", "InternalError");
        case HANG -> {
          injection.get().ended.await();
          forward(head, input, client.getOutputStream());
        }
        case CUT -> cut(head, input, client.getOutputStream());
      }
    }
  }

  private void forward(String head, InputStream body, OutputStream answer) throws IOException {
    try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      server.setTcpNoDelay(true);
      String closing =
          head.replaceAll("(?im)^connection:.*\r\n", "")
              .replace(END_OF_HEAD, "\r\nConnection: close" + END_OF_HEAD);
      server.getOutputStream().write(closing.getBytes(ISO_8859_1));
      threads.execute(() -> untilDisconnected(() -> body.transferTo(server.getOutputStream())));
      // The small buffer of transferTo would make the front a benchmark's largest cost.
      byte[] buffer = new byte[BUFFER_BYTES];
      InputStream in = server.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        answer.write(buffer, 0, count);
      }
    }
  }

  private void cut(String head, InputStream body, OutputStream answer) throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    forward(head, body, whole);
    int bodyStart = whole.toString(ISO_8859_1).indexOf(END_OF_HEAD) + END_OF_HEAD.length();
    if (bodyStart < whole.size()) {
      answer.write(whole.toByteArray(), 0, (bodyStart + whole.size()) / 2);
    }
  }

  private static void refuse(Socket client, S3Request request, String status, String code)
      throws IOException {
    String body = "<Error><Code>" + code + "</Code><Message>Injected.</Message></Error>";
    String answer =
        String.join(
            "\r\n",
            "HTTP/1.1 " + status,
            "Content-Type: application/xml",
            "Content-Length: " + body.length(),
            "Connection: close",
            "",
            request.method().equals("HEAD") ? "" : body);
    client.getOutputStream().write(answer.getBytes(ISO_8859_1));
  }

  private static String readHead(InputStream input) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf(END_OF_HEAD, head.length() - END_OF_HEAD.length()) < 0) {
      int next = input.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static void untilDisconnected(Unchecked.Step step) {
    try {
      Unchecked.run(step);
    } catch (UncheckedIOException expected) {
      // Clients drop connections in the ordinary course, to abandon the rest of a file.
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "s3-front");
    thread.setDaemon(true);
    return thread;
  }
}
