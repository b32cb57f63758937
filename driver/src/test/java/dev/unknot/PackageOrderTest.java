package dev.unknot;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PackageOrderTest {
  private static final List<String> ORDER =
      List.of(
          "ledger", "api", "catalog", "dialect", "sql", "plan", "rule", "quirk", "write", "choose",
          "run", "jdbc");

  private static final JavaClasses DRIVER =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.unknot");

  static List<String> allButTheLast() {
    return ORDER.subList(0, ORDER.size() - 1);
  }

  @ParameterizedTest
  @MethodSource("allButTheLast")
  void dependsOnNoLaterPackage(String name) {
    Stream<String> later = ORDER.stream().skip(ORDER.indexOf(name) + 1).map(PackageOrderTest::tree);
    noClasses()
        .that()
        .resideInAPackage(tree(name))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(later.toArray(String[]::new))
        .check(DRIVER);
  }

  private static String tree(String name) {
    return "dev.unknot." + name + "..";
  }
}
