package org.apache.pinot.plugin.minion.tasks.bare;

import static java.util.Objects.requireNonNull;

import io.lakesync.pinot.PinotJson;
import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.pinot.common.restlet.resources.StartReplaceSegmentsRequest;
import org.apache.pinot.common.utils.FileUploadDownloadClient;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.MinionConf;
import org.apache.pinot.minion.executor.MinionTaskZkMetadataManager;
import org.apache.pinot.minion.executor.PinotTaskExecutor;
import org.apache.pinot.minion.executor.PinotTaskExecutorFactory;
import org.apache.pinot.spi.annotations.minion.TaskExecutorFactory;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/**
 * Replaces the previous segment with {@code bare_<n>}, through Pinot's start, upload and end calls.
 */
@TaskExecutorFactory
public final class BaselineSwapExecutorFactory implements PinotTaskExecutorFactory {
  private static final int TIMEOUT_MILLIS = 60_000;

  private final FileUploadDownloadClient client = new FileUploadDownloadClient();

  @Override
  @SuppressWarnings("deprecation") // Pinot 0.11 still requires it.
  public void init(MinionTaskZkMetadataManager metadata) {}

  @Override
  public void init(MinionTaskZkMetadataManager metadata, MinionConf config) {}

  @Override
  public String getTaskType() {
    return BaselineSwapTaskGenerator.TYPE;
  }

  @Override
  public PinotTaskExecutor create() {
    return new PinotTaskExecutor() {
      @Override
      public Object executeTask(PinotTaskConfig task) throws Exception {
        swap(task.getConfigs());
        return task;
      }

      @Override
      public void cancel() {}
    };
  }

  private void swap(Map<String, String> config) throws Exception {
    URI controller = URI.create(config.get("controller"));
    String table = TableNameBuilder.extractRawTableName(config.get("tableName"));
    File file = new File(requireNonNull(config.get("file")));
    int number = Integer.parseInt(file.getName().replaceAll("\\D", ""));
    List<String> from = number == 0 ? List.of() : List.of("bare_" + (number - 1));
    String started =
        client
            .startReplaceSegments(
                FileUploadDownloadClient.getStartReplaceSegmentsURI(
                    controller, table, "OFFLINE", false),
                new StartReplaceSegmentsRequest(from, List.of("bare_" + number)),
                null)
            .getResponse();
    client.uploadSegment(
        FileUploadDownloadClient.getUploadSegmentURI(controller), "bare_" + number, file, table);
    String entry = PinotJson.parseObject(started).text("segmentLineageEntryId");
    client.endReplaceSegments(
        FileUploadDownloadClient.getEndReplaceSegmentsURI(controller, table, "OFFLINE", entry),
        TIMEOUT_MILLIS,
        null);
  }
}
