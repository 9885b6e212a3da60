package io.lakesync.cli;

import java.io.PrintWriter;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync completion}, which prints the script for a shell's tab completion. */
@Command(
    name = "completion",
    description = {
      "Print a script that completes commands and options in bash or zsh.",
      "To use it: source <(lakesync completion)"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class CompletionCommand implements Runnable {
  /** One script serves them both. */
  enum Shell {
    BASH,
    ZSH
  }

  @Spec CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh.")
  Shell shell = Shell.BASH;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    out.print(AutoComplete.bash("lakesync", spec.root().commandLine()));
    out.flush();
  }
}
