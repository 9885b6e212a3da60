package io.lakesync.it.builders;

import static io.lakesync.it.builders.RandomTable.pick;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random Pinot schema and table config for a {@link RandomTable}. */
final class RandomMirror {
  private static final List<String> NUMBERS = List.of("INT", "LONG", "FLOAT", "DOUBLE");

  private final Random random;
  private final boolean current;
  private final boolean optimizing;
  private final TableDefinition definition;
  private final ObjectNode indexing;

  /** Whether it has an index that Pinot cannot add to a finished segment. */
  boolean mayNeedRows;

  /** Only a current Pinot has some of the settings. */
  RandomMirror(RandomTable table, long seed, boolean current) {
    this.random = new Random(~seed);
    this.current = current;
    this.definition =
        TableDefinition.of("delta", table.folder.toString(), List.of())
            .column("id", "LONG")
            .column("part", "STRING");
    this.indexing = definition.config().withObject("/tableIndexConfig");
    indexing.put("nullHandlingEnabled", true);
    optimizing = oneIn(6);
    table.columns.forEach(column -> declare(column.name(), pick(random, column.kind().targets())));
    if (optimizing) {
      indexing.put(
          current && random.nextBoolean() ? "optimizeDictionary" : "optimizeDictionaryForMetrics",
          true);
    } else if (oneIn(5)) {
      indexing.set(
          "starTreeIndexConfigs",
          Json.of(
              List.of(
                  Map.of(
                      "dimensionsSplitOrder",
                      List.of("part"),
                      "functionColumnPairs",
                      List.of("SUM__id"),
                      "maxLeafRecords",
                      1))));
    }
  }

  /** Writes it to a new folder. */
  Path save() {
    Path folder = Checkout.folder("job");
    Unchecked.run(
        () -> Files.writeString(folder.resolve("schema.json"), definition.schema().toString()));
    Unchecked.run(
        () -> Files.writeString(folder.resolve("table.json"), definition.config().toString()));
    return folder;
  }

  private void declare(String name, String target) {
    String type = target.replaceFirst("[ \\[].*", "");
    boolean single = !target.endsWith("[]");
    if (!single) {
      definition.multiValue(name, type);
    } else if (target.contains(" ")) {
      definition.dateTime(name, type, target.substring(type.length() + 1));
      if (random.nextBoolean()) {
        definition.config().withObject("/segmentsConfig").put("timeColumnName", name);
      }
    } else {
      definition.column(name, type);
    }
    if (target.equals("STRING") && oneIn(5)) {
      definition.field(name).put("maxLength", 5);
    }
    if (target.equals("BIG_DECIMAL") && oneIn(3)) {
      definition.field(name).put("defaultNullValue", pick(random, List.of("1", "-0.000000000005")));
    }
    if (oneIn(3)) {
      makeRaw(name, type, single);
    } else {
      index(name, type, single);
    }
    if (single && !type.equals("BYTES") && oneIn(8)) {
      indexing
          .withObject("/segmentPartitionConfig/columnPartitionMap/" + name)
          .put("functionName", pick(random, List.of("Murmur", "HashCode")))
          .put("numPartitions", 64);
    }
  }

  private void makeRaw(String name, String type, boolean single) {
    indexing.withArrayProperty("noDictionaryColumns").add(name);
    if (random.nextBoolean()) {
      ObjectNode field = field(name).put("encodingType", "RAW");
      field.put("compressionCodec", pick(random, List.of("SNAPPY", "ZSTANDARD", "PASS_THROUGH")));
      field
          .putObject("properties")
          .put("rawIndexWriterVersion", current ? pick(random, List.of("2", "4")) : "3");
    }
    if (single && NUMBERS.subList(0, 2).contains(type) && oneIn(3)) {
      indexing.withArrayProperty("rangeIndexColumns").add(name);
    }
  }

  private void index(String name, String type, boolean single) {
    for (String index :
        List.of("invertedIndexColumns", "bloomFilterColumns", "rangeIndexColumns")) {
      // Pinot has no bloom filter for booleans, and no range index for lists or raw text.
      boolean rangeFails = !single || (optimizing && List.of("STRING", "JSON").contains(type));
      if (oneIn(4) && !type.equals("BOOLEAN") && !(rangeFails && index.startsWith("range"))) {
        indexing.withArrayProperty(index).add(name);
        mayNeedRows |=
            index.startsWith("bloom") && List.of("TIMESTAMP", "BIG_DECIMAL", "JSON").contains(type);
      }
    }
    if (single && oneIn(10)) {
      indexing.putArray("sortedColumn").add(name);
    } else if (single && type.equals("JSON") && random.nextBoolean()) {
      indexing.withArrayProperty("jsonIndexColumns").add(name);
    } else if (single && type.equals("STRING") && oneIn(3)) {
      field(name)
          .put("encodingType", "DICTIONARY")
          .putArray("indexTypes")
          .add(pick(random, List.of("TEXT", "FST")));
    } else if (single && type.equals("TIMESTAMP") && oneIn(3)) {
      definition.dateTime(name, type, "1:MILLISECONDS:TIMESTAMP");
      ObjectNode field = field(name).put("encodingType", "DICTIONARY");
      field.putArray("indexTypes").add("TIMESTAMP");
      field.putObject("timestampConfig").putArray("granularities").add("DAY");
    } else if (current && type.equals("STRING") && oneIn(4)) {
      ObjectNode indexes = field(name).putObject("indexes");
      indexes.putObject("dictionary").put("onHeap", true);
      indexes.putObject("text");
    } else if (!single && current && oneIn(3)) {
      field(name).put("encodingType", "DICTIONARY").put("compressionCodec", "MV_ENTRY_DICT");
    }
  }

  private ObjectNode field(String name) {
    return definition.config().withArrayProperty("fieldConfigList").addObject().put("name", name);
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }
}
