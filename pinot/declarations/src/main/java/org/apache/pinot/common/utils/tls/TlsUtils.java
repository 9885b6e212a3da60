package org.apache.pinot.common.utils.tls;

import javax.net.ssl.SSLContext;

/** As in Pinot 1.2 and later. */
public class TlsUtils {
  public static native SSLContext getSslContext();
}
