package dev.unknot;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.DriverKind;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Queries;
import dev.unknot.quirk.Quirks;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the layout that docs/architecture.md describes. */
class LayoutTest {
  private static final List<String> ORDER =
      List.of(
          "ledger", "api", "catalog", "dialect", "sql", "plan", "rule", "quirk", "write", "choose",
          "run", "check", "jdbc");

  private static final JavaClasses DRIVER =
      new ClassFileImporter()
          .importUrl(UnknotDriver.class.getProtectionDomain().getCodeSource().getLocation());

  static List<String> packages() {
    return ORDER;
  }

  @Test
  void everyPackageHasAPlaceInTheOrder() {
    assertThat(DRIVER.getPackage("dev.unknot").getSubpackages())
        .extracting(it -> it.getRelativeName())
        .containsExactlyInAnyOrderElementsOf(ORDER);
  }

  @ParameterizedTest
  @MethodSource("packages")
  void dependsOnNoLaterPackage(String name) {
    Stream<String> later = ORDER.stream().skip(ORDER.indexOf(name) + 1).map(LayoutTest::tree);
    noClasses()
        .that()
        .resideInAPackage(tree(name))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(Stream.concat(later, Stream.of("dev.unknot")).toArray(String[]::new))
        .check(DRIVER);
  }

  @Test
  void siblingPackagesFormNoCircle() {
    slices().matching("dev.unknot.(*).(*)..").should().beFreeOfCycles().check(DRIVER);
  }

  @Test
  void rulesKnowNeitherCostsNorQuirks() {
    noClasses()
        .that()
        .resideInAPackage(tree("rule"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..cost..", tree("quirk"))
        .orShould()
        .dependOnClassesThat()
        .haveSimpleName("Speeds")
        .check(DRIVER);
  }

  @Test
  void onlyTheWriterAsksASingleQuirk() {
    noClasses()
        .that()
        .resideOutsideOfPackages(tree("quirk"), tree("write"))
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage(tree("quirk"))
                .and(DescribedPredicate.not(JavaClass.Predicates.type(Quirks.class))))
        .check(DRIVER);
  }

  /** The catalogue is an interface that it is handed, and whose failures pass through. */
  @Test
  void planningDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            Stream.of("sql", "plan", "rule", "quirk", "write", "choose")
                .map(LayoutTest::tree)
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(
                    "java.sql..", "javax.sql..", "java.io..", "java.nio.file..", "java.net..")
                .or(JavaClass.Predicates.type(Engine.class))
                .or(JavaClass.Predicates.type(Queries.class))
                .and(DescribedPredicate.not(JavaClass.Predicates.type(SQLException.class))))
        .check(DRIVER);
  }

  @Test
  void onlyDialectAndQuirkNameAProduct() {
    noClasses()
        .that()
        .resideOutsideOfPackages(tree("dialect"), tree("quirk"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.unknot.dialect.*")
        .orShould()
        .accessFieldWhere(
            DescribedPredicate.describe(
                "one driver is told from another",
                access ->
                    access.getTargetOwner().isEquivalentTo(DriverKind.class)
                        && !access.getName().equals("OTHER")))
        .orShould()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "one product is told from another",
                access ->
                    access.getTargetOwner().isEquivalentTo(Product.class)
                        ? !access.getName().matches("of|ofUrl|reading|OTHER")
                        : access.getTargetOwner().isAssignableTo(Dialect.class)
                            && access.getName().matches("product|version")))
        .check(DRIVER);
  }

  private static String tree(String name) {
    return "dev.unknot." + name + "..";
  }
}
