package io.lakesync.cli;

import io.lakesync.cli.columns.ColumnFlags;
import io.lakesync.cli.mirror.InitFlags;
import io.lakesync.cli.tuning.IndexKind;
import io.lakesync.cli.tuning.ProposalKind;
import io.lakesync.cli.tuning.TuningFlags;
import io.lakesync.core.mirror.settings.ColumnNameListCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code lakesync init} that choose a table's columns and tune it. */
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class TableDesignOptions {
  private static final int MAX_PARTITIONS = 256;
  private static final Pattern COLUMN_AND_COUNT = Pattern.compile("(?s)(.+):\\s*(\\d{1,9})");

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--columns", paramLabel = "COLUMNS", description = "Mirror only these columns.")
  List<String> only = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "COLUMNS", description = "Leave these columns out.")
  List<String> exclude = new ArrayList<>();

  @Option(
      names = "--flatten",
      arity = "0..1",
      fallbackValue = ColumnFlags.EVERY,
      paramLabel = "COLUMNS",
      description = "Give each field of these structs a column. Alone, of every struct.")
  List<String> flatten = new ArrayList<>();

  @Option(
      names = "--unnest",
      paramLabel = "COLUMNS",
      description = "Make a row of each element of these lists.")
  List<String> unnest = new ArrayList<>();

  @Option(
      names = "--multi-value",
      arity = "0..1",
      fallbackValue = ColumnFlags.EVERY,
      paramLabel = "COLUMNS",
      description = "Store these lists as Pinot's arrays, not JSON. Alone, every list that can be.")
  List<String> multiValue = new ArrayList<>();

  @Option(names = "--follow-schema", description = "Let new source columns reach Pinot unasked.")
  boolean followSchema;

  @Option(names = "--sort-by", paramLabel = "COLUMN", description = "Sort each segment by it.")
  @Nullable String sortBy;

  @Option(
      names = "--partition-by",
      paramLabel = "COLUMN:N",
      description = "Cut the rows into N partitions by this key.")
  @Nullable String partitionBy;

  @Option(
      names = "--index",
      paramLabel = "COLUMN:KIND",
      description = "Add an index: inverted, range, bloom, json, text or fst. Or raw storage: raw.")
  List<String> indexes = new ArrayList<>();

  @Option(
      names = "--time-column",
      paramLabel = "COLUMN",
      description = "A date or timestamp column to be Pinot's time column. None by default.")
  @Nullable String timeColumn;

  @Option(
      names = "--time-pruner",
      description = "Let brokers skip segments by time. Every time must then lie in 1971 to 2070.")
  boolean timePruner;

  @Option(names = "--dimension", description = "Make a dimension table, for look-ups.")
  boolean dimension;

  @Option(names = "--primary-key", paramLabel = "COLUMNS", description = "The key of look-ups.")
  List<String> primaryKey = new ArrayList<>();

  @Option(names = "--replication", paramLabel = "N", description = "The copies of each segment.")
  @Nullable Integer replication;

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description = "The servers' and brokers' tenant.")
  @Nullable String tenant;

  @Option(
      names = "--broker-tenant",
      paramLabel = "NAME",
      description = "The brokers', if it differs.")
  @Nullable String brokerTenant;

  @Option(
      names = "--without",
      paramLabel = "PROPOSALS",
      description =
          "Turn proposals off: sort, raw, json-index, time-pruner, replication, tasks, or all.")
  List<String> without = new ArrayList<>();

  /** Checks the options against each other. */
  InitFlags parse(boolean manyTables) {
    require(!manyTables || timeColumn == null, "--time-column is for one table, with --name");
    require(!dimension || !primaryKey.isEmpty(), "--dimension needs --primary-key");
    require(
        !dimension || (partitionBy == null && replication == null && !timePruner),
        "Every server holds a dimension table whole, so --dimension goes without --partition-by,"
            + " --replication and --time-pruner");
    require(replication == null || replication > 0, "--replication takes a number from 1 up");
    Optional<String> serverTenant = tenantName("--tenant", tenant);
    return new InitFlags(
        new ColumnFlags(
            names("--columns", only),
            names("--exclude", exclude),
            names("--flatten", flatten),
            names("--unnest", unnest),
            names("--multi-value", multiValue)),
        new TuningFlags(
            Optional.ofNullable(sortBy).map(typed -> oneName("--sort-by", typed)),
            Optional.ofNullable(partitionBy).map(this::partitioning),
            indexes(),
            Optional.ofNullable(timeColumn),
            timePruner,
            dimension,
            names("--primary-key", primaryKey),
            Optional.ofNullable(replication),
            serverTenant,
            tenantName("--broker-tenant", brokerTenant).or(() -> serverTenant),
            proposalsTurnedOff()),
        followSchema,
        manyTables);
  }

  private List<String> names(String flag, List<String> typed) {
    List<String> names = new ArrayList<>();
    for (String list : typed) {
      List<String> parsed = ColumnNameListCodec.parse(list).orElse(List.of());
      require(
          !parsed.isEmpty(),
          flag + " takes names with commas between them. Put a name with a comma in backquotes");
      names.addAll(parsed);
    }
    return names;
  }

  private String oneName(String flag, String typed) {
    List<String> names = names(flag, List.of(typed));
    require(names.size() == 1, flag + " takes one column");
    return names.get(0);
  }

  private TuningFlags.Partitioning partitioning(String typed) {
    Matcher parts = COLUMN_AND_COUNT.matcher(typed.strip());
    int count = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    require(
        count >= 2 && count <= MAX_PARTITIONS,
        "--partition-by takes COLUMN:N, such as customer_id:8, with N from 2 to " + MAX_PARTITIONS);
    return new TuningFlags.Partitioning(oneName("--partition-by", parts.group(1)), count);
  }

  /** Takes {@code a:range}, {@code a:range,b:bloom} and {@code a,b:range}. */
  private List<TuningFlags.Index> indexes() {
    String usage =
        "--index takes COLUMN:KIND, where KIND is one of %s. To sort, use --sort-by"
            .formatted(Arrays.toString(IndexKind.values()));
    List<TuningFlags.Index> parsed = new ArrayList<>();
    for (String typed : indexes) {
      List<String> columns = new ArrayList<>();
      for (String item : names("--index", List.of(typed))) {
        int colon = item.lastIndexOf(':');
        columns.add(colon < 0 ? item : item.substring(0, colon).strip());
        if (colon >= 0) {
          Optional<IndexKind> kind = IndexKind.of(item.substring(colon + 1).strip());
          require(kind.isPresent(), usage);
          columns.forEach(column -> parsed.add(new TuningFlags.Index(column, kind.orElseThrow())));
          columns.clear();
        }
      }
      require(columns.isEmpty(), usage);
    }
    return parsed;
  }

  private Set<ProposalKind> proposalsTurnedOff() {
    Set<ProposalKind> off = EnumSet.noneOf(ProposalKind.class);
    for (String typed : names("--without", without)) {
      List<ProposalKind> named =
          Arrays.stream(ProposalKind.values())
              .filter(k -> typed.equalsIgnoreCase("all") || typed.equalsIgnoreCase(k.toString()))
              .toList();
      require(
          !named.isEmpty(),
          "--without takes all, or some of " + Arrays.toString(ProposalKind.values()));
      off.addAll(named);
    }
    return off;
  }

  /** Takes a tenant's name, or one of its tags. */
  private Optional<String> tenantName(String flag, @Nullable String typed) {
    Optional<String> name =
        Optional.ofNullable(typed).map(text -> text.strip().replaceFirst("_(OFFLINE|BROKER)$", ""));
    require(!name.equals(Optional.of("")), flag + " takes a tenant's name");
    return name;
  }

  private void require(boolean rightUsage, String otherwise) {
    if (!rightUsage) {
      throw new ParameterException(spec.commandLine(), otherwise);
    }
  }
}
