package io.lakesync.it.scheduling;

import java.util.Comparator;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Starts the classes of the busiest lock first, so that the run does not end with them alone. */
public final class LongestQueueFirst implements ClassOrderer {
  @Override
  public void orderClasses(ClassOrdererContext context) {
    context
        .getClassDescriptors()
        .sort(
            Comparator.comparing(LongestQueueFirst::rank)
                // A class with two locks gets both only while few others are running.
                .thenComparing(test -> -test.findRepeatableAnnotations(ResourceLock.class).size())
                .thenComparing(ClassDescriptor::getDisplayName));
  }

  private static int rank(ClassDescriptor test) {
    return test.findRepeatableAnnotations(ResourceLock.class).stream()
        .mapToInt(lock -> Locks.LONGEST_FIRST.indexOf(lock.value()))
        .min()
        .orElse(Locks.LONGEST_FIRST.size());
  }
}
