package io.lakesync.cli.demo;

import java.math.BigDecimal;

/** A row of the sample table. */
record SampleOrder(long id, String customer, String status, BigDecimal amount) {
  static SampleOrder placed(long id, String customer, String amount) {
    return new SampleOrder(id, customer, "placed", new BigDecimal(amount));
  }

  SampleOrder withStatus(String changed) {
    return new SampleOrder(id, customer, changed, amount);
  }
}
