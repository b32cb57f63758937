package dev.unknot.example;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/** Each formula adds a correlated subquery to every statement that loads customers. */
@Entity
public class Customer {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private @Nullable Long id;

  private String name = "";
  private @Nullable String city;

  @OneToMany(mappedBy = "customer")
  private List<Purchase> purchases = new ArrayList<>();

  @Formula("(select count(*) from purchase p where p.customer_id = id)")
  private long purchaseCount;

  @Formula("(select sum(p.amount) from purchase p where p.customer_id = id)")
  private @Nullable BigDecimal spent;

  protected Customer() {}

  public Customer(String name, @Nullable String city) {
    this.name = name;
    this.city = city;
  }

  public @Nullable Long getId() {
    return id;
  }

  public List<Purchase> getPurchases() {
    return purchases;
  }

  @Override
  public String toString() {
    return "%d %s of %s: %d purchases for %s".formatted(id, name, city, purchaseCount, spent);
  }
}
