package dev.unknot.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StressTest {
  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB", "MYSQL"})
  void noWrongAnswerLeakOrDeadlock(Database database) throws Exception {
    assumeTrue(database.available());
    Stress stress = new Stress();
    stress.seconds = 2;
    assertThat(stress.run(database).faults()).isEmpty();
  }

  /** With one carrier, a thread that waited while pinned to it would stop all the others. */
  @Test
  void nonePinsTheCarrierOfVirtualThreads() throws Exception {
    Optional<Path> jdk = jdkWithVirtualThreads();
    assumeTrue(jdk.isPresent(), "no JDK 21 or later is installed beside this one");
    assumeTrue(Database.POSTGRES.available());
    Fork run =
        Fork.java(
            jdk.get(),
            "-Djdk.virtualThreadScheduler.parallelism=1",
            "-Djdk.virtualThreadScheduler.maxPoolSize=1",
            "-cp",
            System.getProperty("java.class.path"),
            Stress.class.getName(),
            "--virtual",
            "--database=postgres",
            "--seconds=2");
    assertThat(run.exitCode()).as(run.output()).isZero();
  }

  private static Optional<Path> jdkWithVirtualThreads() throws IOException {
    List<Path> homes;
    try (Stream<Path> beside = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      homes = beside.filter(home -> Files.isRegularFile(home.resolve("release"))).toList();
    }
    for (Path home : homes) {
      if (Files.readAllLines(home.resolve("release")).stream()
          .anyMatch(line -> line.matches("JAVA_VERSION=\"(2[1-9]|[3-9]\\d).*"))) {
        return Optional.of(home);
      }
    }
    return Optional.empty();
  }
}
