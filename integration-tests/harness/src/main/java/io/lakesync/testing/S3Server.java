package io.lakesync.testing;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * S3Proxy in a JVM of its own, which checks every signature. Spark and the methods here reach it
 * directly. The code under test goes through a {@link #front}, which thus sees its requests alone.
 */
public final class S3Server {
  public static final String REGION = "eu-west-1";

  /** Spark's account, and this class's. */
  public static final Account WRITER = new Account("WRITERKEY", "writer-secret-5d1c07");

  /** An account for the code under test. Every account may use every bucket. */
  public static final Account READER = new Account("READERKEY", "reader-secret-9b42e6");

  public static final Account OTHER_READER = new Account("OTHERKEY", "other-secret-31f8aa");

  /** The account that a {@link Sandbox} has in its environment. */
  public static final Account MACHINE = new Account("MACHINEKEY", "machine-secret-c470d2");

  private static final Lazy<S3Server> SHARED = new Lazy<>(() -> new S3Server("1g"));

  private final AtomicInteger numbers = new AtomicInteger();
  private final Lazy<S3Client> client = new Lazy<>(this::connect);
  private final ChildProcess process;
  private final int port;

  /** Made-up keys. */
  public record Account(String accessKey, String secretKey) {}

  private S3Server(String heap) {
    Path folder = Checkout.folder("s3proxy");
    List<String> command = ChildProcess.java(folder, heap, Checkout.classPath("s3proxy"));
    command.add("-Dlogback.configurationFile=s3proxy-logback.xml");
    command.add("io.lakesync.testing.s3proxy.S3ProxyProcess");
    process = ChildProcess.start(folder, Map.of(), command);
    port = Integer.parseInt(process.readLine());
    List.of(WRITER, READER, OTHER_READER, MACHINE).forEach(this::admit);
  }

  /** The server that all test classes share. It starts on first use. */
  public static S3Server shared() {
    return SHARED.get();
  }

  /** Starts another server. It keeps its objects in a heap of this size, such as {@code 4g}. */
  public static S3Server withHeap(String heap) {
    return new S3Server(heap);
  }

  /** Opens a new way in, with its own record of requests and its own faults. */
  public S3Front front() {
    return new S3Front(port);
  }

  /** Makes an account that no other test has, so that any trace of its keys is the caller's. */
  public Account newAccount() {
    return admit(new Account("KEY" + numbers.incrementAndGet(), "secret-" + UUID.randomUUID()));
  }

  /** Makes a bucket, and returns its URI, such as {@code s3a://bucket-1}. */
  public String newBucket() {
    return createBucket("bucket-" + numbers.incrementAndGet());
  }

  /** Makes a bucket of this name, and returns its URI. */
  public String createBucket(String name) {
    client.get().createBucket(request -> request.bucket(name));
    return "s3a://" + name;
  }

  /** Copies a folder's files to a URI, in the order of their names. */
  public void upload(Path folder, String uri) {
    for (Path file : Checkout.files(folder)) {
      put(uri + "/" + folder.relativize(file), Unchecked.get(() -> Files.readAllBytes(file)));
    }
  }

  public void put(String uri, byte[] content) {
    client
        .get()
        .putObject(r -> r.bucket(bucket(uri)).key(key(uri)), RequestBody.fromBytes(content));
  }

  public byte[] get(String uri) {
    return client.get().getObjectAsBytes(r -> r.bucket(bucket(uri)).key(key(uri))).asByteArray();
  }

  public void delete(String uri) {
    client.get().deleteObject(request -> request.bucket(bucket(uri)).key(key(uri)));
  }

  /** The URIs of the objects that start with this one. */
  public List<String> list(String uri) {
    return client
        .get()
        .listObjectsV2Paginator(request -> request.bucket(bucket(uri)).prefix(key(uri)))
        .contents()
        .stream()
        .map(S3Object::key)
        .map(key -> "s3a://" + bucket(uri) + "/" + key)
        .toList();
  }

  String directEndpoint() {
    return "http://127.0.0.1:" + port;
  }

  private synchronized Account admit(Account account) {
    process.writeLine(account.accessKey + "=" + account.secretKey);
    process.readLine();
    return account;
  }

  private S3Client connect() {
    return S3Client.builder()
        .endpointOverride(URI.create(directEndpoint()))
        .forcePathStyle(true)
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(
                AwsBasicCredentials.create(WRITER.accessKey, WRITER.secretKey)))
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .build();
  }

  private static String bucket(String uri) {
    return uri.split("/", 4)[2];
  }

  private static String key(String uri) {
    String[] parts = uri.split("/", 4);
    return parts.length > 3 ? parts[3] : "";
  }
}
