package io.lakesync.generator.table;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.ComplexTypeOptions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FunctionContext;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/** Reads the transform and filter functions out of a table's config and schema. */
public final class IngestionFunctionsReader {
  /** Each with its number of arguments. */
  private static final Set<String> UNREPEATABLE =
      Set.of("now/0", "ago/1", "agomv/1", "rand/0", "sleep/1", "uuidv4/0", "uuidv7/0");

  /** Every run asks again, and Groovy would compile a new class each time. */
  private static final Map<String, List<String>> GROOVY_ARGUMENTS = new ConcurrentHashMap<>();

  private IngestionFunctionsReader() {}

  public static DeclaredIngestionFunctions of(JsonObject config, Schema schema) {
    Map<String, String> texts = new HashMap<>();
    for (FieldSpec field : schema.getAllFieldSpecs()) {
      texts.put(field.getName(), Objects.toString(field.getTransformFunction(), ""));
    }
    for (JsonObject transform : config.children("transformConfigs")) {
      texts.put(transform.text("columnName"), transform.text("transformFunction"));
    }
    texts.values().removeIf(String::isBlank);
    Map<String, Formula> transforms = new HashMap<>();
    texts.forEach(
        (column, text) ->
            transforms.put(
                column, formula(text, DeclaredIngestionFunctions.transformSubject(column))));
    return new DeclaredIngestionFunctions(
        transforms,
        Optional.of(config.child("filterConfig").text("filterFunction"))
            .filter(text -> !text.isBlank())
            .map(text -> formula(text, DeclaredIngestionFunctions.FILTER_SUBJECT)),
        ComplexTypeOptions.of(config));
  }

  private static Formula formula(String text, String subject) {
    if (!PinotAdapter.current().isGroovy(text)) {
      Formula formula = new Formula(text, arguments(text, subject));
      requireRepeatable(RequestContextUtils.getExpression(text), subject);
      return formula;
    }
    if (!ControllerGroovySetting.CONTROLLER.isOn()) {
      throw new Refusal(
          subject
              + " is Groovy, which this cluster does not allow. Use Pinot's built-in functions, or"
              + " set controller.disable.ingestion.groovy to false.");
    }
    return new Formula(text, GROOVY_ARGUMENTS.computeIfAbsent(text, t -> arguments(t, subject)));
  }

  private static List<String> arguments(String text, String subject) {
    try {
      return List.copyOf(PinotAdapter.current().compile(text).arguments());
    } catch (RuntimeException e) {
      throw new Refusal(
          "%s is no function that this Pinot can run (%s). Correct it."
              .formatted(subject, e.getMessage()),
          e);
    }
  }

  private static void requireRepeatable(ExpressionContext expression, String subject) {
    if (expression.getType() != ExpressionContext.Type.FUNCTION) {
      return;
    }
    FunctionContext call = expression.getFunction();
    String name = call.getFunctionName().replace("_", "").toLowerCase(Locale.ROOT);
    if (UNREPEATABLE.contains(name + "/" + call.getArguments().size())) {
      throw new Refusal(
          ("%s calls %s, so a row would change whenever its segment is rebuilt. Compute the value"
                  + " in the source or the query; for a moving window, use current_date in"
                  + " lakesync.filter.")
              .formatted(subject, name));
    }
    call.getArguments().forEach(argument -> requireRepeatable(argument, subject));
  }
}
