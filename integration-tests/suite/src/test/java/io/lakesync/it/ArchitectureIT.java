package io.lakesync.it;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.lakesync.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows of docs/architecture.md. A rule that finds no class to check fails. */
class ArchitectureIT {
  private static final String LAKE = "io.lakesync.lake..";
  private static final String LAKE_API = "io.lakesync.lake.api";
  private static final String CORE = "io.lakesync.core..";
  private static final String PINOT_BOUNDARY = "io.lakesync.pinot..";
  private static final String ADAPTERS = "io.lakesync.pinot.adapter.*";
  private static final String[] GENERATOR = {
    "io.lakesync.generator..",
    "org.apache.pinot..resources.lakesync",
    "org.apache.pinot..lakesync.generator"
  };
  private static final String[] EXECUTOR = {
    "io.lakesync.executor..", "org.apache.pinot..lakesync.executor"
  };
  private static final String[] SERVER = {"io.lakesync.server.."};
  private static final String PROVIDERS =
      ".*\\.Pinot\\w+TableDataManagerProvider(\\$Server)?|.*\\.PreprocessCheck";
  private static final String[] PINOT = {
    "org.apache.pinot..", "org.apache.helix..", "org.apache.zookeeper.."
  };

  private static JavaClasses product;

  @BeforeAll
  static void importTheProduct() throws IOException {
    List<Path> folders = new ArrayList<>();
    for (String module :
        List.of(
            "core",
            "pinot/common",
            "plugin-generator",
            "plugin-executor",
            "plugin-server",
            "cli",
            "sandbox")) {
      folders.add(Checkout.ROOT.resolve(module));
    }
    for (String parent : List.of("lake", "pinot/adapters")) {
      try (Stream<Path> modules = Files.list(Checkout.ROOT.resolve(parent))) {
        modules.filter(module -> Files.exists(module.resolve("pom.xml"))).forEach(folders::add);
      }
    }
    folders.replaceAll(module -> module.resolve("target/classes"));
    assertThat(folders).allMatch(Files::isDirectory);
    // The rules need only the names of the libraries' classes.
    ArchConfiguration.withThreadLocalScope(
        config -> {
          config.setResolveMissingDependenciesFromClassPath(false);
          product = new ClassFileImporter().importPaths(folders);
        });
  }

  @Test
  void theLakeKnowsNothingOfPinotOrOfThePlugin() {
    noClasses()
        .that()
        .resideInAPackage(LAKE)
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("io.lakesync..")
                .and(not(resideInAnyPackage(LAKE)))
                .or(resideInAnyPackage(PINOT)))
        .check(product);
  }

  @Test
  void theLakeApiHasNoDependencies() {
    classes()
        .that()
        .resideInAPackage(LAKE_API)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(LAKE_API, "java..", "org.jspecify..")
        .check(product);
  }

  @Test
  void noFormatKnowsAnother() {
    slices()
        .matching("io.lakesync.lake.(delta|hudi|iceberg)..")
        .should()
        .notDependOnEachOther()
        .check(product);
  }

  @Test
  void theCatalogsKnowNoFormat() {
    noClasses()
        .that()
        .resideInAPackage("io.lakesync.lake.catalogs..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..delta..", "..hudi..", "..iceberg..", "..parquet..")
        .check(product);
  }

  @Test
  void coreNamesNoClassOfPinots() {
    classes()
        .that()
        .resideInAPackage(CORE)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            CORE,
            LAKE_API,
            "java..",
            "it.unimi.dsi.fastutil..",
            "org.roaringbitmap..",
            "org.apache.calcite..",
            "org.quartz..",
            "org.jspecify..")
        .check(product);
  }

  @ParameterizedTest
  @CsvSource({
    "mirror, filter plan swap segment wire",
    "filter, swap segment wire",
    "wire, filter swap segment",
    "plan, swap segment",
    "swap, segment",
    "segment, filter plan swap wire",
    "mask, mirror filter plan swap segment wire"
  })
  void corePackagesDependOnEachOtherOnlyOneWay(String part, String unknownToIt) {
    noClasses()
        .that()
        .resideInAPackage(inCore(part))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(unknownToIt.split(" ")).map(ArchitectureIT::inCore).toArray(String[]::new))
        .check(product);
  }

  @Test
  void onlyTheDriverTakesTheStepsOfASwap() {
    classes()
        .that()
        .haveSimpleName("SwapProtocol")
        .should()
        .onlyHaveDependentClassesThat()
        .haveNameMatching(".*\\.Swap(Driver|Protocol)")
        .check(product);
  }

  @Test
  void anAdapterIsReachedOnlyThroughItsInterface() {
    classes()
        .that()
        .resideInAPackage(ADAPTERS)
        .and()
        .haveNameNotMatching(PROVIDERS)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAPackage(ADAPTERS)
        .check(product);
  }

  /** They extend a class that no Pinot before 1.3 has. */
  @Test
  void onlyTheServersPluginReachesTheProvidersOfTableDataManagers() {
    classes()
        .that()
        .haveNameMatching(PROVIDERS)
        .should()
        .onlyHaveDependentClassesThat(resideInAnyPackage(SERVER).or(nameMatching(PROVIDERS)))
        .check(product);
  }

  /**
   * So never Hadoop, nor Jackson or Guava, which Pinot's distributions relocate. The providers must
   * take Guava's cache, and the build gives them overloads for its other name.
   */
  @Test
  void thePluginUsesOnlyTheLakeApiAndWhatEveryPinotOffersUnrelocated() {
    classes()
        .that(
            resideInAnyPackage(PINOT_BOUNDARY)
                .or(resideInAnyPackage(GENERATOR))
                .or(resideInAnyPackage(EXECUTOR))
                .or(resideInAnyPackage(SERVER))
                .and(not(nameMatching(PROVIDERS))))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            LAKE_API,
            CORE,
            PINOT_BOUNDARY,
            "io.lakesync.generator..",
            "io.lakesync.executor..",
            "io.lakesync.server..",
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
            "org.quartz..",
            "org.slf4j..",
            "org.apache.logging.log4j..",
            "io.swagger..",
            "org.joda.time..",
            "org.jspecify..")
        .check(product);
  }

  @Test
  void nothingElseKnowsThePluginOfAControllerMinionOrServer() {
    for (String[] plugin : List.of(GENERATOR, EXECUTOR, SERVER)) {
      classes()
          .that()
          .resideInAnyPackage(plugin)
          .should()
          .onlyHaveDependentClassesThat()
          .resideInAnyPackage(plugin)
          .check(product);
    }
  }

  @Test
  void theCommandLineNeedsOnlyAMirrorsDefinitionAndTheRestRecords() {
    noClasses()
        .that()
        .resideInAPackage("io.lakesync.cli..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(PINOT)
                .or(
                    resideInAnyPackage(
                        PINOT_BOUNDARY, inCore("plan"), inCore("swap"), inCore("segment"))))
        .check(product);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.lakesync.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void noTwoClassesHaveOneName() {
    assertThat(
            product.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .hasSizeGreaterThan(400)
        .doesNotHaveDuplicates();
  }

  private static String inCore(String part) {
    return "io.lakesync.core." + part + "..";
  }
}
