package org.apache.pinot.core.auth;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The action that Pinot 1.x asks its access control about. A JVM that lacks the type skips it. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Authorize {
  TargetType targetType();

  String paramName() default "";

  String action();
}
