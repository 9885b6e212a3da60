package io.lakesync.testing.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.CallSite;

/**
 * Answers each line of standard input with one line of standard output, both JSON, and ends with
 * its input. Spark's settings come from system properties, and a request may add its own.
 */
public final class SparkProcess {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Spark's default spelling of times stops at milliseconds. */
  private static final Map<String, String> MICROSECONDS =
      Map.of(
          "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
          "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

  private SparkProcess() {}

  public static void main(String[] args) throws IOException {
    PrintStream answers = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);
    SparkSession spark = SparkSession.builder().sparkContext(new LocalContext()).getOrCreate();
    stopRecordingForWebPages(spark);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      answers.println(answer(spark, JSON.readTree(line)));
    }
    // Hudi leaves threads running that would keep the process alive.
    Runtime.getRuntime().halt(0);
  }

  /** Spark records every job, task and plan for its web pages, even while those are off. */
  private static void stopRecordingForWebPages(SparkSession spark) {
    SparkContext context = spark.sparkContext();
    context.removeSparkListener(spark.sharedState().statusStore().listener().get());
    context.removeSparkListener(context.statusStore().listener().get());
  }

  private static ObjectNode answer(SparkSession spark, JsonNode request) {
    ObjectNode answer = JSON.createObjectNode();
    JsonNode settings = request.path("settings");
    try {
      settings.properties().forEach(set -> spark.conf().set(set.getKey(), set.getValue().asText()));
      Dataset<Row> result = spark.sql(request.get("sql").asText());
      if (request.get("rows").asBoolean()) {
        answer.put("schema", result.schema().json());
        ArrayNode rows = answer.putArray("rows");
        result
            .select(to_json(struct(col("*")), MICROSECONDS))
            .collectAsList()
            .forEach(row -> rows.add(row.getString(0)));
      }
    } catch (Exception | LinkageError | AssertionError e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      System.err.println(trace);
      answer.put("error", e.toString());
    } finally {
      settings.fieldNames().forEachRemaining(spark.conf()::unset);
    }
    return answer;
  }

  /** Leaves out work that only a cluster or Spark's web pages need. */
  private static final class LocalContext extends SparkContext {
    /** Spark would walk the stack for each data set and job, to label it. */
    @Override
    public CallSite getCallSite() {
      return CallSite.empty();
    }

    /**
     * Spark parses and serializes the code of every closure, to see whether it could travel to
     * another machine. None does here, and that check takes a sixth of a small write's time.
     */
    @Override
    public <F> F clean(F closure, boolean checkSerializable) {
      return closure;
    }
  }
}
