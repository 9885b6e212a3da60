package io.lakesync.sandbox;

/** A reason why the sandbox cannot start, worded for the user. */
final class SandboxStartException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SandboxStartException(String message) {
    super(message);
  }

  SandboxStartException(String message, Throwable cause) {
    super(message, cause);
  }
}
