package io.lakesync.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A Kafka broker in a JVM of its own, with one topic. */
public final class Kafka implements AutoCloseable {
  public static final String TOPIC = "events";

  private final ChildProcess process;
  private final String address;

  public Kafka(String zookeeper) {
    Path folder = Checkout.folder("kafka");
    List<String> command = ChildProcess.java(folder, "512m", Checkout.classPath("pinot-plugins"));
    command.addAll(
        List.of(
            "-Dlog4j2.level=OFF",
            "io.lakesync.testing.kafka.KafkaProcess",
            zookeeper,
            folder.resolve("data").toString(),
            TOPIC));
    process = ChildProcess.start(folder, Map.of(), command);
    address = process.readLine();
  }

  public String address() {
    return address;
  }

  /** Returns once the broker has the message. */
  public void send(Object message) {
    process.writeLine(message.toString());
    process.readLine();
  }

  @Override
  public void close() {
    process.close();
  }
}
