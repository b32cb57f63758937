package dev.unknot.example;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

/** Spring Data implements this. */
public interface Customers extends JpaRepository<Customer, Long> {
  List<Customer> findAllByOrderById();
}
