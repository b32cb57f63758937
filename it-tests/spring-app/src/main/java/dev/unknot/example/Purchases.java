package dev.unknot.example;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

/** Spring Data implements this. */
public interface Purchases extends JpaRepository<Purchase, Long> {
  @Query(
      """
      select p from Purchase p
      where p.placed = (select max(q.placed) from Purchase q where q.customer = p.customer)
      order by p.id
      """)
  List<Purchase> latestOfEachCustomer();
}
