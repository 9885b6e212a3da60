package io.lakesync.lake.iceberg.source;

import java.util.function.IntFunction;
import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.responses.ErrorResponse;

/**
 * Turns a REST catalog's error into an exception by its status code alone, since the response's
 * text can quote the request and its token.
 */
final class RestStatusErrorHandler extends ErrorHandler {
  private final IntFunction<RuntimeException> failure;

  RestStatusErrorHandler(IntFunction<RuntimeException> failure) {
    this.failure = failure;
  }

  @Override
  public ErrorResponse parseResponse(int status, String body) {
    return ErrorResponse.builder().responseCode(status).build();
  }

  @Override
  public void accept(ErrorResponse error) {
    throw failure.apply(error.code());
  }
}
