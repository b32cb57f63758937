package dev.unknot.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.unknot.example.Customer;
import dev.unknot.example.Customers;
import dev.unknot.example.Purchases;
import dev.unknot.example.Shop;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** The example application in the default mode, with nothing changed but its configuration. */
class SpringBootTest {
  @ParameterizedTest
  @CsvSource({
    "H2, UnknotDriver",
    "POSTGRES, UnknotDriver",
    "H2, PlainUrlDriver",
    "POSTGRES, PlainUrlDriver"
  })
  void migratesValidatesReadsAndWrites(Database database, String driver) throws SQLException {
    assumeTrue(database.available());
    try (Scratch scratch = database.scratch();
        ConfigurableApplicationContext app =
            start(
                "--spring.datasource.url="
                    + (driver.equals("UnknotDriver") ? scratch.unknotUrl() : scratch.url()),
                "--spring.datasource.driver-class-name=dev.unknot." + driver,
                "--spring.datasource.username=",
                "--spring.datasource.hikari.data-source-properties[unknot.fallback]=false",
                "--spring.flyway.placeholders.customers=800")) {
      Tap tap = app.getBean(Tap.class);
      DataSource raw = new DriverManagerDataSource(scratch.url());
      Customers customers = app.getBean(Customers.class);
      Purchases purchases = app.getBean(Purchases.class);
      assertThat(tap.getTargetDataSource()).isInstanceOf(HikariDataSource.class);
      assertThat(app.getBean(Flyway.class).info().applied()).hasSize(1);

      assertThat(tap.rewriting(customers::findAllByOrderById))
          .isEqualTo(tap.rowsFrom(raw, customers::findAllByOrderById));
      assertThat(tap.rewriting(purchases::latestOfEachCustomer))
          .isEqualTo(tap.rowsFrom(raw, purchases::latestOfEachCustomer));
      PageRequest page = PageRequest.of(3, 50, Sort.by("purchaseCount", "id"));
      assertThat(tap.rowsOf(() -> customers.findAll(page)))
          .isEqualTo(tap.rowsFrom(raw, () -> customers.findAll(page)));

      app.getBean(TransactionTemplate.class)
          .executeWithoutResult(
              transaction -> {
                assertThat(customers.save(new Customer("New", null)).getId()).isEqualTo(801);
                assertThat(tap.rewriting(customers::findAllByOrderById)).hasSize(801);
                transaction.setRollbackOnly();
              });
      assertThat(customers.count()).isEqualTo(800);
    }
  }

  private static ConfigurableApplicationContext start(String... arguments) {
    SpringApplication application = new SpringApplication(Shop.class);
    application.addInitializers(
        context ->
            context
                .getBeanFactory()
                .addBeanPostProcessor(
                    new BeanPostProcessor() {
                      @Override
                      public Object postProcessAfterInitialization(Object bean, String name) {
                        return bean instanceof HikariDataSource pool ? new Tap(pool) : bean;
                      }
                    }));
    return application.run(arguments);
  }
}
