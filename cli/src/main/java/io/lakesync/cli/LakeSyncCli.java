package io.lakesync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.cli.text.TerminalTextFormatter;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code lakesync} command. It exits with 1 when it fails, and with 2 when it is misused. */
@Command(
    name = "lakesync",
    description = "Mirrors lake tables into Apache Pinot, one whole snapshot at a time.",
    synopsisSubcommandLabel = "COMMAND")
public final class LakeSyncCli {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show LakeSync's version.")
  boolean version;

  private LakeSyncCli() {}

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    // The formats' libraries print warnings of their own, which mean nothing to the user.
    PrintStream silence = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    System.setOut(silence);
    System.setErr(silence);
    System.exit(run(out, err, arguments));
  }

  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine line =
        new CommandLine(new LakeSyncCli())
            .addSubcommand(new DemoCommand())
            .addSubcommand("sandbox", sandboxListing())
            .addSubcommand(new InitCommand())
            .addSubcommand(new ApplyCommand())
            .addSubcommand(new SyncCommand())
            .addSubcommand(new VerifyCommand())
            .addSubcommand(new PlanCommand())
            .addSubcommand(new StatusCommand())
            .addSubcommand(new PauseCommand())
            .addSubcommand(new ResumeCommand())
            .addSubcommand(new RebuildCommand())
            .addSubcommand(new UpdateSchemaCommand())
            .addSubcommand(new DropCommand())
            .addSubcommand(new CompletionCommand())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((misuse, given) -> explain(misuse, err))
            .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, err));
    line.getCommandSpec()
        .version("lakesync " + LakeSyncCli.class.getPackage().getImplementationVersion());
    if (arguments.length == 0) {
      line.usage(err);
      return CommandLine.ExitCode.USAGE;
    }
    try {
      return line.execute(arguments);
    } catch (LinkageError | VirtualMachineError failure) {
      return report(failure, err);
    }
  }

  /**
   * The sandbox's entry in the help. bin/lakesync starts it directly, as it needs Pinot's class
   * path.
   */
  private static CommandSpec sandboxListing() {
    CommandSpec sandbox = CommandSpec.create();
    sandbox.usageMessage().description("Run a real, empty Pinot cluster with the plugin.");
    return sandbox;
  }

  private static int explain(ParameterException misuse, PrintWriter err) {
    String command = misuse.getCommandLine().getCommandSpec().qualifiedName();
    String problem =
        misuse instanceof UnmatchedArgumentException unmatched
            ? unexpected(unmatched)
            : String.valueOf(misuse.getMessage()).replaceAll("^Error: |\\.$", "");
    err.println(problem + ". See " + command + " --help.");
    return CommandLine.ExitCode.USAGE;
  }

  /**
   * Describes an unexpected argument without its value, which may be a secret typed without {@code
   * --set}.
   */
  private static String unexpected(UnmatchedArgumentException unmatched) {
    String name = unmatched.getUnmatched().get(0).split("=", 2)[0];
    if (unmatched.isUnknownOption()) {
      return "There is no option \"" + name + "\"";
    }
    return unmatched.getCommandLine().getParent() == null
        ? "There is no command \"" + name + "\""
        : "There are too many arguments";
  }

  private static int report(Throwable failure, PrintWriter err) {
    err.println(TerminalTextFormatter.failure(failure));
    return CommandLine.ExitCode.SOFTWARE;
  }
}
