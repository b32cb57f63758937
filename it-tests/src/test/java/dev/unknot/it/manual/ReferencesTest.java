package dev.unknot.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the manual points to is there. */
class ReferencesTest {
  private static final String PAGES = "dev.unknot.it.manual.Page#all";

  @ParameterizedTest(name = "{0}")
  @MethodSource(PAGES)
  void linksLeadToAFileAndAHeading(Page page) {
    for (String link : page.findAny("]\\((?!https?:)([^)\\s]+)\\)")) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
      assertThat(target).exists();
      if (parts.length == 2) {
        assertThat(anchors(Page.read(target))).as(link).contains(parts[1]);
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource(PAGES)
  void namedFilesAndPublicClassesExist(Page page) throws ClassNotFoundException {
    for (String path :
        page.findAny("(?<![\\w/.])((?:driver|server|it-tests|config|docs|\\.ci)/[\\w./-]*\\w)")) {
      if (!path.contains("/target/")) {
        assertThat(Page.ROOT.resolve(path)).exists();
      }
    }
    // Flight Recorder's events are named like classes.
    for (String name :
        page.findAny(
            "(dev\\.unknot\\.(?!Rewrite\\b|Fallback|Demotion|Mismatch)(?:[a-z]+\\.)*[A-Z]\\w+)")) {
      Class.forName(name, false, getClass().getClassLoader());
    }
  }

  @Test
  void theReadmeLinksEveryPage() throws IOException {
    List<Page> all = Page.all();
    assertThat(Page.readme().section("Manual").text())
        .contains(all.stream().skip(1).map(page -> "(docs/" + page + ")").toList());
  }

  private static List<String> anchors(Page page) {
    return page.find("(?m)^#+ (.*)").stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
