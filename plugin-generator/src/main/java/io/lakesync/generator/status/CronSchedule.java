package io.lakesync.generator.status;

import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.table.TaskEntries;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.Objects;
import java.util.Optional;
import org.quartz.CronExpression;

/**
 * A mirror's cron. Like Pinot, it reads it in the JVM's time zone.
 *
 * @param cron blank if there is none
 */
record CronSchedule(String cron) {
  static CronSchedule of(TableWithTaskEntry mirror) {
    String cron =
        TaskEntries.entry(mirror.type(), mirror.config())
            .get(SettingKey.SCHEDULE.in(mirror.type()));
    return new CronSchedule(Objects.requireNonNullElse(cron, ""));
  }

  /** When it first fires after this time, if ever. */
  Optional<Long> after(long millis) {
    try {
      Date next =
          new CronExpression(cron).getNextValidTimeAfter(Date.from(Instant.ofEpochMilli(millis)));
      return Optional.ofNullable(next).map(date -> date.toInstant().toEpochMilli());
    } catch (ParseException noneOrRefusedByTheRun) {
      return Optional.empty();
    }
  }
}
