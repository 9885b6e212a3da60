package org.apache.pinot.common.utils;

import javax.ws.rs.core.HttpHeaders;

/** As in Pinot 1.2 and later. */
public class DatabaseUtils {
  public static native String translateTableName(String tableName, HttpHeaders headers);
}
