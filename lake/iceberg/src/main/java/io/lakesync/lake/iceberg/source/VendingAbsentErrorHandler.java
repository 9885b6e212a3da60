package io.lakesync.lake.iceberg.source;

import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.responses.ErrorResponse;

/**
 * Tells a REST catalog that vends no credentials at all from one that denies them to this
 * principal. A denial must stay an error: reading on with the machine's own access to the storage
 * would mirror rows that the catalog withholds.
 */
final class VendingAbsentErrorHandler extends ErrorHandler {
  /** Polaris's words, with status 403, for an external catalog whose vending is turned off. */
  private static final String TURNED_OFF = "Access Delegation is not enabled";

  /** Thrown if the table may be asked for again, without credentials. */
  static final class VendingAbsentException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final RestStatusErrorHandler otherErrors;

  VendingAbsentErrorHandler(RestStatusErrorHandler otherErrors) {
    this.otherErrors = otherErrors;
  }

  /** Keeps none of the response's text but the known words, since it can quote a token. */
  @Override
  public ErrorResponse parseResponse(int status, String body) {
    return ErrorResponse.builder()
        .responseCode(status)
        .withMessage(body.contains(TURNED_OFF) ? TURNED_OFF : "")
        .build();
  }

  /** Polaris answers 400 where it has no STS, but only after it has checked the grants. */
  @Override
  public void accept(ErrorResponse error) {
    if (error.code() == 400 || (error.code() == 403 && TURNED_OFF.equals(error.message()))) {
      throw new VendingAbsentException();
    }
    otherErrors.accept(error);
  }
}
