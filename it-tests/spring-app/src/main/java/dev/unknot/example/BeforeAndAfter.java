package dev.unknot.example;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts the application with the plain URL and with the swapped one, and times both in turns. */
public final class BeforeAndAfter {
  private static final int WARM_UP_RUNS = 2;
  private static final int TIMED_RUNS = 5;

  private BeforeAndAfter() {}

  /** Takes the plain URL of an H2 or PostgreSQL database in which it may create tables. */
  public static void main(String[] args) {
    String url = args[0];
    try (ConfigurableApplicationContext before =
            SpringApplication.run(Shop.class, "--spring.datasource.url=" + url);
        ConfigurableApplicationContext after =
            SpringApplication.run(
                Shop.class,
                "--spring.datasource.url=" + url.replaceFirst("jdbc:", "jdbc:unknot:"),
                "--spring.datasource.driver-class-name=dev.unknot.UnknotDriver")) {
      compare(
          "All customers, with two formulas",
          before.getBean(Customers.class)::findAllByOrderById,
          after.getBean(Customers.class)::findAllByOrderById);
      compare(
          "Each customer's latest purchase",
          before.getBean(Purchases.class)::latestOfEachCustomer,
          after.getBean(Purchases.class)::latestOfEachCustomer);
    }
  }

  private static void compare(String title, Supplier<List<?>> before, Supplier<List<?>> after) {
    double[] plain = new double[TIMED_RUNS];
    double[] swapped = new double[TIMED_RUNS];
    int rows = 0;
    for (int run = -WARM_UP_RUNS; run < TIMED_RUNS; run++) {
      long start = System.nanoTime();
      List<?> expected = before.get();
      long middle = System.nanoTime();
      List<?> actual = after.get();
      long end = System.nanoTime();
      if (!expected.toString().equals(actual.toString())) {
        throw new IllegalStateException(title + ": the answers differ");
      }
      rows = actual.size();
      if (run >= 0) {
        plain[run] = (middle - start) / 1e6;
        swapped[run] = (end - middle) / 1e6;
      }
    }
    System.out.printf(
        "%-34s %,d equal rows, %5.0f ms plain, %4.0f ms through Unknot: %.1fx%n",
        title + ":", rows, median(plain), median(swapped), median(plain) / median(swapped));
  }

  private static double median(double[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }
}
