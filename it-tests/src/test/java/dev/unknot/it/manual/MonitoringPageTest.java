package dev.unknot.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.api.Statistics;
import dev.unknot.api.UnknotMXBean;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MonitoringPageTest {
  private static final Page JMX = Page.of("monitoring").section("JMX");

  @Test
  void listsTheAttributesOfTheBean() {
    assertThat(JMX.find("(?m)^\\| `(\\w+)`"))
        .hasSameElementsAs(
            Arrays.stream(UnknotMXBean.class.getMethods())
                .map(method -> method.getName().replaceFirst("^(get|set|is)", ""))
                .toList());
  }

  @Test
  void listsEveryReasonToDecline() {
    assertThat(JMX.code()).containsAll(Statistics.current().declined().keySet());
  }
}
