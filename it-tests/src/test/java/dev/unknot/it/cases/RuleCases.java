package dev.unknot.it.cases;

import dev.unknot.choose.Planner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;

/** The folder {@code rules}: a file of cases for each rule, all on the same tables. */
final class RuleCases {
  private RuleCases() {}

  static CaseFile of(String rule) {
    return CaseFile.parse(rule, text("tables") + text(rule));
  }

  /** As one file, so that the tables are made once. Each case's name starts with its rule's. */
  static CaseFile all() {
    StringBuilder all = new StringBuilder(text("tables"));
    for (String rule : Planner.ruleNames()) {
      all.append(text(rule).replace("-- case: ", "-- case: " + rule + "/"));
    }
    return CaseFile.parse("each-rule", all.toString());
  }

  private static String text(String name) {
    try {
      return Files.readString(CaseFile.resource("rules/" + name + ".sql"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
