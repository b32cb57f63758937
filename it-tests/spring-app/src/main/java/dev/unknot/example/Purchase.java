package dev.unknot.example;

import jakarta.persistence.Column;
import jakarta.persistence.ConstraintMode;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.ForeignKey;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Its customer has no index, as PostgreSQL makes none for a foreign key. */
@Entity
public class Purchase {
  @Id private long id;

  @ManyToOne(fetch = FetchType.LAZY)
  @JoinColumn(foreignKey = @ForeignKey(ConstraintMode.NO_CONSTRAINT))
  private @Nullable Customer customer;

  @Column(precision = 10, scale = 2)
  private BigDecimal amount = BigDecimal.ZERO;

  private LocalDate placed = LocalDate.EPOCH;

  protected Purchase() {}

  public Purchase(long id, @Nullable Customer customer, BigDecimal amount, LocalDate placed) {
    this.id = id;
    this.customer = customer;
    this.amount = amount;
    this.placed = placed;
  }

  @Override
  public String toString() {
    return "%d by %s on %s: %s"
        .formatted(id, customer == null ? null : customer.getId(), placed, amount);
  }
}
