package org.apache.pinot.core.auth;

/** What an action is done to. */
public enum TargetType {
  CLUSTER,
  TABLE
}
