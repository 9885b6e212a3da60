package io.lakesync.generator.table;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;

/** Refuses a dimension table whose look-ups could not follow a mirror. */
final class DimensionTableValidator {
  private static final int NAMES_SHOWN = 3;

  /** Pinot's look-ups fail on a BIG_DECIMAL key, and newer ones never find a BYTES key. */
  private static final Set<DataType> KEY_TYPES =
      EnumSet.of(
          DataType.INT,
          DataType.LONG,
          DataType.FLOAT,
          DataType.DOUBLE,
          DataType.STRING,
          DataType.BOOLEAN,
          DataType.TIMESTAMP);

  private DimensionTableValidator() {}

  /** Checks the config and the schema of a dimension table. */
  static void checkConfig(JsonObject config, Schema schema, boolean hybrid) {
    checkPrimaryKey(schema);
    if (hybrid) {
      throw new Refusal(
          "The dimension table has a REALTIME half, whose rows no look-up would see. Drop that.");
    }
    JsonObject partitions = config.child("tableIndexConfig").child("segmentPartitionConfig");
    if (!partitions.child("columnPartitionMap").fields().isEmpty()) {
      throw new Refusal(
          "A dimension table is one segment on every server, so it cannot be partitioned. Remove"
              + " segmentPartitionConfig.");
    }
    if (config.child("dimensionTableConfig").isTrue("disablePreload")) {
      throw new Refusal(
          "With disablePreload, a server closes a dimension table's files at each commit while"
              + " look-ups still read them. Set it to false in dimensionTableConfig.");
    }
  }

  /**
   * Checks that the segments on a table's servers fit the kind of table that its config asks for. A
   * server decides which kind it is when it loads the first segment.
   */
  static void checkSegments(TableConfig config, Set<String> assigned) {
    String served = DimensionSegmentConventions.SERVED_NAME;
    if (config.isDimTable()
        ? assigned.stream().anyMatch(SegmentNames::isOurs)
        : assigned.contains(served)) {
      throw new Refusal(
          ("isDimTable cannot change once a mirror has segments. Set it back to %s, or drop the"
                  + " table and create it again.")
              .formatted(!config.isDimTable()));
    }
    List<String> foreign = assigned.stream().filter(name -> !name.equals(served)).sorted().toList();
    if (config.isDimTable() && !foreign.isEmpty()) {
      throw new Refusal(
          ("The dimension table has segments that LakeSync did not make: %s. Look-ups would mix"
                  + " their rows with the mirror's, even under lakesync.replaceForeignSegments."
                  + " Delete them, and stop whatever uploads them.")
              .formatted(AbbreviatedNameList.of(foreign, NAMES_SHOWN)));
    }
  }

  /**
   * Helix finds a table's servers by its name in the JVM's lower case, and a Turkish "OFFLINE" then
   * matches nothing.
   */
  static void checkLocale(Locale locale) {
    if (!"OFFLINE".toLowerCase(locale).equals("offline")) {
      throw new Refusal(
          ("In the locale %s, Pinot's controller cannot have servers reload a dimension table."
                  + " Start the controllers with -Duser.language=en.")
              .formatted(locale));
    }
  }

  private static void checkPrimaryKey(Schema schema) {
    List<String> key = DimensionSegmentConventions.primaryKey(schema);
    if (key.isEmpty()) {
      throw new Refusal("A dimension table needs a key. Add primaryKeyColumns to its schema.");
    }
    for (String name : key) {
      FieldSpec column = schema.getFieldSpecFor(name);
      if (column == null
          || !column.isSingleValueField()
          || !KEY_TYPES.contains(column.getDataType())) {
        throw new Refusal(
            ("Pinot cannot look rows up by the primary key column \"%s\". Declare it in the schema"
                    + " as a single-value column of one of these types: %s.")
                .formatted(name, KEY_TYPES));
      }
    }
  }
}
