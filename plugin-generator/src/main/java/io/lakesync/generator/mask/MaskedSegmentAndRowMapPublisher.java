package io.lakesync.generator.mask;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.Hashes;
import io.lakesync.core.mask.BitmapBytes;
import io.lakesync.core.mask.MaskedSegmentCrc;
import io.lakesync.core.mask.RowMap;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.wire.MaskDeletesUpload;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.OwedRunNodes;
import io.lakesync.pinot.table.DeepStoreTableFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.utils.CommonConstants.Segment;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes masked segments of the deletes that a minion has read, and gives them to the servers of the
 * segments that they replace. Pinot's own upload could not: it needs a segment's files, chooses the
 * servers itself, and writes the ideal state once for each segment. Doing it twice does no harm.
 */
public record MaskedSegmentAndRowMapPublisher(
    PinotHelixResourceManager pinot, String table, String swap) {
  private static final Logger LOG = LoggerFactory.getLogger(MaskedSegmentAndRowMapPublisher.class);

  /** What a segment's metadata says about its own file, and so not about a mask on it. */
  private static final List<String> ABOUT_THE_FILE =
      List.of(Segment.CRYPTER_NAME, "segment.data.crc", "segment.use.data.crc");

  /** Stores a base's row map. False if the swap no longer wants that segment. */
  public boolean storeRowMap(String base, byte[] rowMap) throws IOException {
    if (lineageWhileOpen().filter(lineage -> lineage.awaits(base)).isEmpty()) {
      return false;
    }
    store().deepStore().write(DeepStoreTableFolder.rowMapOf(base), rowMap);
    return true;
  }

  /** Makes the segments that can be made. False if the swap no longer wants them. */
  public boolean publish(List<MaskDeletesUpload> requests) {
    Lineage.Swap open = lineageWhileOpen().flatMap(Lineage::open).orElse(null);
    if (open == null || !arePlanned(requests, open)) {
      return false;
    }
    Map<String, SegmentZKMetadata> recorded =
        store()
            .metadata()
            .of(requests.stream().flatMap(r -> Stream.of(r.segment(), r.replaces())).toList());
    Map<String, String> replacedByMade = new ConcurrentHashMap<>();
    ControllerThreadsAndTimeouts.forEachInParallel(
        requests,
        request -> {
          SegmentZKMetadata replaced = recorded.get(request.replaces());
          if (recorded.containsKey(request.segment())
              || (replaced != null && create(request, replaced))) {
            replacedByMade.put(request.segment(), request.replaces());
          } else {
            planARebuild(request);
          }
        });
    store().assignBeside(replacedByMade);
    return true;
  }

  private static boolean arePlanned(List<MaskDeletesUpload> requests, Lineage.Swap open) {
    Set<String> added = Set.copyOf(open.hidden());
    Set<String> replaced = Set.copyOf(open.replaces());
    return requests.stream()
        .allMatch(
            request ->
                added.contains(request.segment())
                    && replaced.contains(request.replaces())
                    && SegmentNames.baseOf(request.segment())
                        .equals(SegmentNames.baseOf(request.replaces())));
  }

  /** False if the base lacks a row that the snapshot has, or one of its files is gone. */
  private boolean create(MaskDeletesUpload request, SegmentZKMetadata replaced) {
    Provenance.Data planned =
        (Provenance.Data) Provenance.fromMetadata(request.provenance()).orElseThrow();
    DeepStoreTableFolder deepStore = store().deepStore();
    try {
      Optional<byte[]> rowMapFile =
          deepStore
              .read(DeepStoreTableFolder.rowMapOf(SegmentNames.baseOf(request.replaces())))
              .filter(bytes -> Hashes.ofBytes(bytes).equals(planned.rowMap()));
      Optional<RoaringBitmap> earlier = maskOf(request.replaces(), deepStore);
      if (rowMapFile.isEmpty() || earlier.isEmpty()) {
        return false;
      }
      RowMap rowMap = RowMap.fromBytes(rowMapFile.get());
      Map<String, RoaringBitmap> deleted = new HashMap<>();
      request.deleted().forEach((file, rows) -> deleted.put(file, BitmapBytes.read(rows)));
      RoaringBitmap mask =
          rowMap.mask(Set.copyOf(planned.files()), deleted, earlier.get()).orElse(null);
      if (mask == null) {
        return false;
      }
      byte[] archive = MaskArchive.pack(request.segment(), mask);
      deepStore.write(request.segment(), archive);
      long now = System.currentTimeMillis();
      SegmentZKMetadata masked = renamed(replaced, request.segment());
      masked.setTotalDocs(rowMap.rows() - mask.getLongCardinality());
      masked.setSizeInBytes(archive.length);
      masked.setCustomMap(planned.masking(mask.getCardinality(), rowMap.rows(), now).toMetadata());
      store().metadata().createBackdated(masked, now);
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<RoaringBitmap> maskOf(String segment, DeepStoreTableFolder deepStore)
      throws IOException {
    if (!SegmentNames.isMasked(segment)) {
      return Optional.of(new RoaringBitmap());
    }
    Optional<byte[]> archive = deepStore.read(segment);
    return archive.isEmpty() ? Optional.empty() : Optional.of(MaskArchive.unpack(archive.get()));
  }

  /** Keeps the replaced segment's times, partitions and tier, which still bound the rows. */
  private SegmentZKMetadata renamed(SegmentZKMetadata replaced, String segment) {
    ZNRecord record = new ZNRecord(replaced.toZNRecord(), segment);
    ABOUT_THE_FILE.forEach(record.getSimpleFields()::remove);
    SegmentZKMetadata masked = new SegmentZKMetadata(record);
    if (!SegmentNames.isMasked(replaced.getSegmentName())) {
      masked.setCrc(MaskedSegmentCrc.forBase(replaced.getCrc()));
    }
    masked.setDownloadUrl(store().downloadUrl(segment));
    return masked;
  }

  /** The swap's names are fixed, so it stays incomplete, and another takes over its segments. */
  private void planARebuild(MaskDeletesUpload request) {
    LOG.info("{}: no mask on {} gives the snapshot, so it is rebuilt", table, request.replaces());
    MirrorZkState zkState = new MirrorZkState(pinot.getPropertyStore(), table);
    zkState.addUnmaskableBase(swap, SegmentNames.baseOf(request.replaces()));
    new OwedRunNodes(zkState).requestRun();
  }

  private Optional<Lineage> lineageWhileOpen() {
    return store()
        .existingLineage()
        .filter(lineage -> lineage.open().map(Lineage.Swap::id).equals(Optional.of(swap)));
  }

  private HelixSwapStore store() {
    return new HelixSwapStore(pinot, table);
  }
}
