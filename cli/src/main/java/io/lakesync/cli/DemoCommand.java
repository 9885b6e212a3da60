package io.lakesync.cli;

import io.lakesync.cli.demo.DemoSandboxProcess;
import io.lakesync.cli.demo.SampleOrUserTableDemo;
import io.lakesync.cli.mirror.CommandLineSettings;
import io.lakesync.cli.mirror.DerivedSchemaAndConfig;
import io.lakesync.cli.mirror.PinotTableName;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync demo}. */
@Command(
    name = "demo",
    description = {
      "Start a sandbox and mirror a table into it.",
      "With no URI, writes a sample Delta table, changes it, and shows Pinot's answers follow."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class DemoCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "URI",
      arity = "0..1",
      description =
          "A table of your own: a local path, a store's URI, or a name in the catalog that is set."
              + " It is only read.")
  @Nullable String uri;

  @Mixin SourceOptions source;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (uri == null && source.given()) {
      throw new ParameterException(spec.commandLine(), "--format and --set need a URI");
    }
    Optional<DerivedSchemaAndConfig> userTable = Optional.ofNullable(uri).map(this::define);
    PrintWriter out = spec.commandLine().getOut();
    out.println("Starting Pinot: ZooKeeper, a controller, a broker, a server and a minion.");
    try (DemoSandboxProcess sandbox = DemoSandboxProcess.start()) {
      SampleOrUserTableDemo demo = new SampleOrUserTableDemo(sandbox.controller(), out);
      if (userTable.isPresent()) {
        demo.mirror(userTable.get());
      } else {
        demo.followSample(sandbox.folder().resolve("orders"));
      }
      out.println();
      out.println("Query console: " + sandbox.console());
      if (Boolean.getBoolean("lakesync.terminal")) {
        out.println("Press Enter or Ctrl-C to stop Pinot.");
        System.in.read();
      } else {
        out.println("Stopping Pinot. In a terminal, the demo keeps it running for your queries.");
      }
    }
    return ExitCode.OK;
  }

  private DerivedSchemaAndConfig define(String root) {
    CommandLineSettings entry = source.entry(root);
    if (entry.hasSecrets()) {
      throw new Refusal(
          "The demo puts no keys in a table config. Use key files, such as --set"
              + " s3.accessKeyFile=FILE and --set s3.secretKeyFile=FILE, or this machine's"
              + " identity.");
    }
    DerivedSchemaAndConfig definition =
        new DerivedSchemaAndConfig(
            PinotTableName.after(entry.uri()), source.read(entry), Optional.empty());
    definition.notices().forEach(spec.commandLine().getErr()::println);
    return definition;
  }
}
