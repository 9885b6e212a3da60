package io.lakesync.pinot.adapter.v1_1;

import io.lakesync.core.Refusal;
import javax.net.ssl.SSLContext;
import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.common.utils.DatabaseUtils;
import org.apache.pinot.common.utils.tls.TlsUtils;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** What Pinot 1.2 changed. */
public class Pinot1Dot2Adapter extends Pinot1Dot0Adapter {
  @Override
  public String requestedTable(String name, HttpHeaders headers) {
    try {
      return TableNameBuilder.extractRawTableName(DatabaseUtils.translateTableName(name, headers));
    } catch (RuntimeException e) {
      throw new Refusal(e.getMessage() + ". Correct the name.", e);
    }
  }

  /** It drops the tasks while no minion has the tag. */
  @Override
  public boolean queuesFor(PinotHelixResourceManager pinot, String minionTag) {
    return !pinot.getInstancesWithTag(minionTag).isEmpty();
  }

  @Override
  public SSLContext sslContext() {
    return TlsUtils.getSslContext();
  }

  /** This form runs the table's enrichers too, but a mirror's config may have none. */
  @Override
  public SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(
        config,
        new RecordReaderSegmentCreationDataSource(rows),
        row -> row,
        /* complexTypeTransformer= */ null);
    return driver;
  }
}
