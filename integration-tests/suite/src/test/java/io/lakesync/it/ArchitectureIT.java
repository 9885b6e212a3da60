package io.lakesync.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.lakesync.testing.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The design's arrows. A rule that finds no class to check fails. */
class ArchitectureIT {
  private static final String LAKE_API = "io.lakesync.lake.api";
  private static final String[] LAKE = {
    "lake/api",
    "lake/common",
    "lake/storage",
    "lake/parquet",
    "lake/delta",
    "lake/hudi",
    "lake/iceberg"
  };
  private static final String[] PLUGIN = {
    "core", "pinot/common", "plugin-generator", "plugin-executor"
  };

  @Test
  void theLakeKnowsNothingOfPinotOrOfThePlugin() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.pinot..",
            "org.apache.helix..",
            "io.lakesync.core..",
            "io.lakesync.pinot..",
            "io.lakesync.generator..",
            "io.lakesync.executor..",
            "io.lakesync.cli..",
            "io.lakesync.sandbox..")
        .check(modules(LAKE));
  }

  @Test
  void theLakeApiHasNoDependencies() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(LAKE_API, "java..", "org.jspecify..")
        .check(modules("lake/api"));
  }

  @Test
  void noFormatKnowsAnother() {
    slices()
        .matching("io.lakesync.lake.(delta|hudi|iceberg)..")
        .should()
        .notDependOnEachOther()
        .check(modules("lake/delta", "lake/hudi", "lake/iceberg"));
  }

  /** So never Hadoop, nor Jackson or Guava, which Pinot's distributions relocate. */
  @Test
  void thePluginUsesOnlyTheLakeApiAndWhatEveryPinotOffersUnrelocated() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            LAKE_API,
            "io.lakesync.core..",
            "io.lakesync.pinot..",
            "io.lakesync.generator..",
            "io.lakesync.executor..",
            "java..",
            "javax..",
            "org.apache.pinot..",
            "org.apache.helix..",
            "org.apache.zookeeper..",
            "org.glassfish.jersey..",
            "org.apache.commons.io..",
            "org.apache.commons.lang3..",
            "org.apache.commons.compress..",
            "it.unimi.dsi.fastutil..",
            "org.roaringbitmap..",
            "com.github.luben.zstd..",
            "org.apache.calcite..",
            "org.quartz..",
            "org.slf4j..",
            "org.apache.logging.log4j..",
            "io.swagger..",
            "org.joda.time..",
            "org.jspecify..")
        .check(modules(PLUGIN));
  }

  @Test
  void theControllersSideAndTheMinionsMeetOnlyInCommon() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.lakesync.executor..")
        .check(modules("core", "pinot/common", "plugin-generator"));
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.lakesync.generator..")
        .check(modules("core", "pinot/common", "plugin-executor"));
  }

  @Test
  void noPackagesFormACycle() {
    String[] all =
        Stream.of(LAKE, PLUGIN, new String[] {"cli", "sandbox"})
            .flatMap(Stream::of)
            .toArray(String[]::new);
    slices().matching("io.lakesync.(**)").should().beFreeOfCycles().check(modules(all));
  }

  private static JavaClasses modules(String... names) {
    List<Path> folders =
        Stream.of(names).map(name -> Checkout.ROOT.resolve(name + "/target/classes")).toList();
    assertThat(folders).allMatch(Files::isDirectory);
    return new ClassFileImporter().importPaths(folders);
  }
}
