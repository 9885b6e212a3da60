package io.lakesync.it.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.readers.LakeFormatContract.State;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.util.List;
import java.util.Optional;

/** What {@link LakeTable#backlog} promises of a table with one commit between any two states. */
record BacklogContract(LakeTable table, List<State> history) {
  void check() {
    countsTheLaterCommitsAndDatesTheFirst();
    endsAtItsSnapshotAndStartsOnlyAtAnAncestor();
  }

  private void countsTheLaterCommitsAndDatesTheFirst() {
    Snapshot latest = table.latest();
    for (int i = 0; i < history.size() - 1; i++) {
      Backlog backlog = table.backlog(id(i), latest).orElseThrow();
      assertThat(backlog.commits()).isEqualTo(history.size() - 1 - i);
      // S3 dates an object to the second.
      assertThat(backlog.since().orElseThrow())
          .isBetween(history.get(i).seen().minusSeconds(1), history.get(i + 1).seen());
    }
    assertThat(table.backlog(latest.id(), latest)).contains(new Backlog(0, Optional.empty()));
  }

  private void endsAtItsSnapshotAndStartsOnlyAtAnAncestor() {
    Snapshot second = table.at(id(1));
    assertThat(table.backlog(id(0), second)).map(Backlog::commits).contains(1L);
    for (String stranger : List.of(id(2), "99999999999999999", "yesterday")) {
      assertThat(table.backlog(stranger, second)).isEmpty();
    }
  }

  private String id(int state) {
    return history.get(state).snapshot().id();
  }
}
