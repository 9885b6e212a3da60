package io.lakesync.it.scheduling;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Starts the classes of the busiest lock first, so that the run does not end with them alone. */
public final class LongestQueueFirst implements ClassOrderer {
  @Override
  public void orderClasses(ClassOrdererContext context) {
    List<? extends ClassDescriptor> classes = context.getClassDescriptors();
    classes.sort(
        Comparator.comparing(LongestQueueFirst::rank)
            // A class with two locks gets both only while few others are running.
            .thenComparing(test -> -test.findRepeatableAnnotations(ResourceLock.class).size())
            .thenComparing(test -> !test.isAnnotated(StartsEarly.class))
            .thenComparing(ClassDescriptor::getDisplayName));
    // JUnit's workers start while it is still filling the queue. One that finds only classes with a
    // taken lock waits for that lock, and then holds it until some other worker runs out of work.
    // So the queue begins with one class of each lock.
    Map<Integer, ClassDescriptor> firstByRank = new HashMap<>();
    classes.forEach(test -> firstByRank.putIfAbsent(rank(test), test));
    classes.sort(Comparator.comparing(test -> !firstByRank.containsValue(test)));
  }

  private static int rank(ClassDescriptor test) {
    return test.findRepeatableAnnotations(ResourceLock.class).stream()
        .mapToInt(lock -> Locks.LONGEST_FIRST.indexOf(lock.value()))
        .min()
        .orElse(Locks.LONGEST_FIRST.size());
  }
}
