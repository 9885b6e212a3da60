package io.lakesync.testing.current.masks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.mask.MaskFile;
import io.lakesync.pinot.state.MaskingServerNodes;
import io.lakesync.server.MaskingPlanMaker;
import io.lakesync.server.MaskingTableDataManagerProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** How a server gets, shares and keeps the files of masked segments. */
class MaskedSegmentLoadingTest {
  private static final String IDS = "SELECT id FROM t ORDER BY id";

  @TempDir Path folder;
  private StoredTable table;
  private InProcessServer server;
  private String base;
  private String masked;

  @BeforeEach
  void maskTheSecondOfFourRows() throws Exception {
    table = new StoredTable(folder.resolve("deep"));
    Random random = new Random(1);
    base =
        table.build(
            IntStream.range(0, 4).mapToObj(id -> IndexedTable.row(id, 3 - id, random)).toList());
    masked = table.mask(base, RoaringBitmap.bitmapOf(1));
    server = InProcessServer.masking(table, folder.resolve("server"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void eachNameSharesTheFilesAndHasItsOwnMask() throws Exception {
    server.load(base);
    Files.delete(table.archiveOf(base));
    server.load(masked);
    assertThat(Files.isSameFile(columns(base), columns(masked))).isTrue();
    assertThat(ids(base)).containsExactly(0, 1, 2, 3);

    server.manager().offloadSegment(base);
    String later = table.mask(base, RoaringBitmap.bitmapOf(1, 3));
    server.load(later);
    assertThat(Files.isSameFile(columns(masked), columns(later))).isTrue();
    assertThat(ids(masked)).containsExactly(0, 2, 3);
    assertThat(ids(later)).containsExactly(0, 2);
    assertThat(server.query(List.of(later), "SELECT DISTINCT $segmentName FROM t"))
        .containsExactly("[" + later + "]");
  }

  @Test
  void aServerWithoutTheBaseDownloadsItUnderTheMaskedName() throws Exception {
    server.load(masked);
    assertThat(ids(masked)).containsExactly(0, 2, 3);
    assertThat(server.folderOf(masked).resolveSibling(base)).doesNotExist();
  }

  @Test
  void aWholeFolderFromAPeerNeedsNoBase() throws Exception {
    server.load(masked);
    table.archive(masked, server.folderOf(masked));
    Files.delete(table.archiveOf(base));
    restart(InProcessServer.masking(table, folder.resolve("other")));
    server.load(masked);
    assertThat(ids(masked)).containsExactly(0, 2, 3);
  }

  @Test
  void aRestartDownloadsNothing() throws Exception {
    server.load(base, masked);
    Files.delete(table.archiveOf(base));
    Files.delete(table.archiveOf(masked));
    restart(InProcessServer.masking(table, folder.resolve("server")));
    server.load(masked, base);
    assertThat(ids(masked)).containsExactly(0, 2, 3);
    assertThat(Files.isSameFile(columns(base), columns(masked))).isTrue();
  }

  @Test
  void aFolderThatWasLeftWithoutItsMaskIsMadeAgain() throws Exception {
    server.load(masked);
    Files.delete(server.folderOf(masked).resolve(MaskFile.NAME));
    restart(InProcessServer.masking(table, folder.resolve("server")));
    server.load(masked);
    assertThat(ids(masked)).containsExactly(0, 2, 3);
  }

  @Test
  void aNewIndexOnOneNameLeavesTheOthersFilesAlone() throws Exception {
    server.load(base);
    byte[] before = Files.readAllBytes(columns(base));
    addIndex();
    server.load(masked);
    assertThat(hasTheNewIndex(masked)).isTrue();
    assertThat(columns(base)).hasBinaryContent(before);
    assertThat(ids(masked)).containsExactly(0, 2, 3);
  }

  @Test
  void aCaseInsensitiveFstIndexFindsNoMaskedRow() throws Exception {
    table.configure("[\"FST\"]", "[\"FST\", \"IFST\"]");
    server.load(base, masked);
    assertThat(server.loaded(masked).getDataSource("code").getIFSTIndex()).isNotNull();
    String sql = "SELECT id FROM t WHERE REGEXP_LIKE(code, '[A-Z]+[0-9]', 'i') ORDER BY id";
    assertThat(server.query(List.of(base), sql)).containsExactly("[0]", "[1]", "[2]", "[3]");
    assertThat(server.query(List.of(masked), sql)).containsExactly("[0]", "[2]", "[3]");
  }

  /** The ids serve as epoch milliseconds. */
  @Test
  void aTimestampIndexFindsNoMaskedRow() throws Exception {
    table.configure(
        "\"fieldConfigList\": [",
        """
        "fieldConfigList": [
          {"name": "id", "encodingType": "DICTIONARY", "indexTypes": ["TIMESTAMP"],
           "timestampConfig": {"granularities": ["MILLISECOND"]}},
        """);
    server.load(base, masked);
    String sql = "SELECT id FROM t WHERE \"$id$MILLISECOND\" BETWEEN 1 AND 2 ORDER BY id";
    assertThat(server.query(List.of(base), sql)).containsExactly("[1]", "[2]");
    assertThat(server.query(List.of(masked), sql)).containsExactly("[2]");
  }

  @Test
  void aNewIndexOnALaterMaskLeavesTheEarlierMasksFilesAlone() throws Exception {
    server.load(base, masked);
    byte[] before = Files.readAllBytes(columns(masked));
    addIndex();
    String later = table.mask(base, RoaringBitmap.bitmapOf(1, 3));
    server.load(later);
    assertThat(hasTheNewIndex(later)).isTrue();
    assertThat(columns(masked)).hasBinaryContent(before);
  }

  @Test
  void aBaseThatGetsANewIndexAtARestartLeavesTheMaskedSegmentsFilesAlone() throws Exception {
    server.load(base, masked);
    Path shared = columns(masked);
    byte[] before = Files.readAllBytes(shared);
    addIndex();
    restart(InProcessServer.masking(table, folder.resolve("server")));
    server.load(base);
    assertThat(hasTheNewIndex(base)).isTrue();
    assertThat(shared).hasBinaryContent(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReloadKeepsTheMask(boolean download) throws Exception {
    server.load(base, masked);
    byte[] before = Files.readAllBytes(columns(base));
    server.reload(masked, download);
    assertThat(ids(masked)).containsExactly(0, 2, 3);
    addIndex();
    server.reload(masked, download);
    assertThat(hasTheNewIndex(masked)).isTrue();
    assertThat(ids(masked)).containsExactly(0, 2, 3);
    assertThat(columns(base)).hasBinaryContent(before);
  }

  @Test
  void filesAreSharedInATiersFolder() throws Exception {
    Path cold = folder.resolve("cold");
    restart(
        new InProcessServer(
            table,
            folder.resolve("server"),
            new MaskingTableDataManagerProvider(),
            MaskingPlanMaker.class,
            Map.of(
                "getSegmentDirectoryLoader",
                "tierBased",
                "getTierConfigs",
                Map.of("cold", Map.of("datadir", cold.toString())))));
    table.moveToTier(base, "cold");
    table.moveToTier(masked, "cold");
    server.load(base, masked);
    assertThat(server.folderOf(masked)).startsWith(cold);
    assertThat(Files.isSameFile(columns(base), columns(masked))).isTrue();
    assertThat(ids(masked)).containsExactly(0, 2, 3);
  }

  @Test
  void aStockServerLoadsNeitherTheArchiveNorTheFolderOnItsDisk() throws Exception {
    server.load(base, masked);
    for (String dataDir : List.of("server", "empty")) {
      restart(InProcessServer.stock(table, folder.resolve(dataDir)));
      server.load(base);
      assertThatThrownBy(() -> server.load(masked)).hasMessageContaining("metadata");
      assertThat(server.manager().hasSegment(masked)).isFalse();
    }
  }

  @Test
  void aBaseWithoutRowsTakesAMask() throws Exception {
    String empty = table.build(List.of());
    String onEmpty = table.mask(empty, new RoaringBitmap());
    server.load(empty, onEmpty, masked);
    assertThat(server.query(List.of(onEmpty, masked), "SELECT COUNT(*) FROM t"))
        .containsExactly("[3]");
  }

  @Test
  void aQueryForASegmentThatHasJustMovedAwayFails() throws Exception {
    server.load(base, masked);
    server.manager().offloadSegment(base);
    assertThatThrownBy(() -> server.query(List.of(base, masked), IDS))
        .hasMessageContaining("missing on server");
  }

  @Test
  void aSearchForNearestNeighboursIsRefused() throws Exception {
    server.load(masked);
    assertThatThrownBy(
            () ->
                server.query(
                    List.of(masked),
                    "SELECT id FROM t WHERE id > 0 AND VECTOR_SIMILARITY(scores, ARRAY[1.0, 2.0],"
                        + " 3)"))
        .hasMessageContaining("lakesync.masks=false");
  }

  @Test
  void aMaskedSegmentThatReachesAPlanWithoutItsMaskFailsTheQuery() throws Exception {
    server.load(masked);
    SegmentContext bare = new SegmentContext(server.loaded(masked));
    QueryContext query = QueryContextConverterUtils.getQueryContext(IDS);
    assertThatThrownBy(() -> new MaskingPlanMaker().makeSegmentPlanNode(bare, query))
        .hasMessageContaining("did not apply the mask");
    assertThatThrownBy(() -> new MaskingPlanMaker().makeStreamingSegmentPlanNode(bare, query))
        .hasMessageContaining("did not apply the mask");
  }

  /** By its row count, the masked segment alone would seem to fill the limit. */
  @Test
  void aLimitCountsNoMaskedRowsWhicheverSegmentComesFirst() throws Exception {
    Random random = new Random(1);
    String earlier = table.build(List.of(IndexedTable.row(10, 0, random)));
    String later = table.build(List.of(IndexedTable.row(11, 0, random)));
    server.load(earlier, masked, later);
    for (String other : List.of(earlier, later)) {
      assertThat(server.query(List.of(other, masked), IDS + " LIMIT 4")).hasSize(4);
      assertThat(server.query(List.of(masked, other), IDS + " LIMIT 4")).hasSize(4);
    }
  }

  @Test
  void aLimitStopsAFilteredScanEarly() throws Exception {
    Random random = new Random(1);
    String large =
        table.build(
            IntStream.range(0, 2000).mapToObj(id -> IndexedTable.row(id, 0, random)).toList());
    String onLarge = table.mask(large, RoaringBitmap.bitmapOf(7));
    server.load(onLarge);
    assertThat(
            server
                .respond(List.of(onLarge), "SELECT id FROM t WHERE plain > 3 LIMIT 5")
                .getNumEntriesScannedInFilter())
        .isBetween(5L, 500L);
  }

  @Test
  void aServerThatDoesNotCheckCrcsSaysSo() throws Exception {
    MaskingServerNodes nodes = new MaskingServerNodes(table.store());
    assertThat(nodes.get(InProcessServer.INSTANCE))
        .contains(new MaskingServerNodes.Announcement("session", ""));
    restart(
        new InProcessServer(
            table,
            folder.resolve("server"),
            new MaskingTableDataManagerProvider(),
            MaskingPlanMaker.class,
            Map.of(
                "getConfig",
                new PinotConfiguration(Map.of("check.crc.on.segment.load", "false")))));
    assertThat(nodes.get(InProcessServer.INSTANCE).orElseThrow().obstacle())
        .isEqualTo("has the setting pinot.server.instance.check.crc.on.segment.load=false");
  }

  @Test
  void aServerThatDownloadsFromPeersSaysSo() throws Exception {
    restart(
        new InProcessServer(
            table,
            folder.resolve("server"),
            new MaskingTableDataManagerProvider(),
            MaskingPlanMaker.class,
            Map.of("getSegmentPeerDownloadScheme", "http")));
    MaskingServerNodes nodes = new MaskingServerNodes(table.store());
    assertThat(nodes.get(InProcessServer.INSTANCE).orElseThrow().obstacle())
        .isEqualTo("has the setting pinot.server.instance.peer.download.scheme");
  }

  private void restart(InProcessServer next) {
    server.close();
    server = next;
  }

  private void addIndex() {
    table.configure("[\"city\", \"tags\"]", "[\"city\", \"tags\", \"code\"]");
  }

  private boolean hasTheNewIndex(String segment) {
    return server.loaded(segment).getDataSource("code").getInvertedIndex() != null;
  }

  private Path columns(String segment) {
    return server.folderOf(segment).resolve("v3/columns.psf");
  }

  private List<Integer> ids(String segment) throws Exception {
    return server.query(List.of(segment), IDS).stream()
        .map(row -> Integer.valueOf(row.replaceAll("\\D", "")))
        .toList();
  }
}
