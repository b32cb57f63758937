package dev.unknot.catalog;

import dev.unknot.catalog.Catalog.Routine;
import java.sql.SQLException;
import java.util.Optional;

/** A catalogue whose user vouches that the declared foreign keys hold. */
public record VouchedCatalog(Catalog declared) implements Catalog {
  @Override
  public Optional<Table> table(QualifiedName name) throws SQLException {
    return declared
        .table(name)
        .map(
            table ->
                table.withForeignKeys(
                    table.foreignKeys().stream().map(ForeignKey::vouchedFor).toList()));
  }

  @Override
  public Routine routine(QualifiedName name) throws SQLException {
    return declared.routine(name);
  }
}
