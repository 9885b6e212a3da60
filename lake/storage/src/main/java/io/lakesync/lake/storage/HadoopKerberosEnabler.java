package io.lakesync.lake.storage;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;

/** Logs in to a Hadoop cluster that is secured with Kerberos. */
final class HadoopKerberosEnabler {
  private HadoopKerberosEnabler() {}

  /**
   * Turns on Kerberos if the configuration asks for it. Hadoop has one identity for each class
   * loader, and takes it from the environment on first use.
   */
  static void logInIfSecured(Configuration configuration) {
    if (SecurityUtil.getAuthenticationMethod(configuration) == AuthenticationMethod.KERBEROS
        && !UserGroupInformation.isSecurityEnabled()) {
      UserGroupInformation.reset();
      UserGroupInformation.setConfiguration(configuration);
    }
  }
}
