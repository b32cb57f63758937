package dev.unknot.it.cases;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Parameter;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.Case.Mark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the case format. It is strict, since a misspelt mark would check nothing. */
final class CaseReader {
  /** One word, or a word and a colon; any other comment is prose. */
  private static final Pattern DIRECTIVE = Pattern.compile("-- ([a-z]+)(?:: ?(.*))?");

  private final String file;
  private final List<CaseFile.Setup> setup = new ArrayList<>();
  private final List<Case> cases = new ArrayList<>();
  private final List<String> statementLines = new ArrayList<>();
  private Draft draft = new Draft(null);

  /** The directives read so far. It has no name within the setup block. */
  private static final class Draft {
    final String name;
    final List<String> statements = new ArrayList<>();
    final Set<Database> exempt = EnumSet.noneOf(Database.class);
    final Set<Database> skipped = EnumSet.noneOf(Database.class);
    final List<List<Parameter>> later = new ArrayList<>();
    String about = "";
    Set<Database> on = EnumSet.copyOf(Database.usual());
    Mark mark = Mark.NONE;
    List<Parameter> parameters = List.of();
    List<String> rules = List.of();
    List<String> offers = List.of();
    boolean ordered;
    boolean fails;
    boolean cutsTies;

    Draft(String name) {
      this.name = name;
    }
  }

  CaseReader(String file) {
    this.file = file;
  }

  CaseFile read(String text) {
    int number = 0;
    try {
      for (String line : text.lines().toList()) {
        number++;
        readLine(line);
      }
      finishCase();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ":" + number + ": " + e.getMessage(), e);
    }
    return new CaseFile(file, List.copyOf(setup), List.copyOf(cases));
  }

  private void readLine(String line) {
    Matcher directive = DIRECTIVE.matcher(line);
    if (directive.matches() && (statementLines.isEmpty() || directive.group(1).equals("case"))) {
      readDirective(directive.group(1), directive.group(2) == null ? "" : directive.group(2));
    } else if (!statementLines.isEmpty() || !(line.isBlank() || line.startsWith("--"))) {
      statementLines.add(line);
      if (line.stripTrailing().endsWith(";")) {
        finishStatement();
      }
    }
  }

  private void readDirective(String key, String value) {
    switch (key) {
      case "setup" -> require(draft.name == null, "the setup must come before the cases");
      case "case" -> {
        finishCase();
        draft = new Draft(value.strip());
      }
      case "about" -> draft.about = value;
      case "on" -> draft.on = EnumSet.copyOf(Database.listOf(value));
      case "must" -> draft.mark = mark(value.strip());
      case "except" -> draft.exempt.addAll(withReason(key, value));
      case "skip" -> draft.skipped.addAll(withReason(key, value));
      case "rules" -> draft.rules = List.of(value.strip().split(" +"));
      case "offers" -> draft.offers = List.of(value.strip().split(" +"));
      case "ordered" -> draft.ordered = true;
      case "ties" -> draft.cutsTies = true;
      case "error" -> draft.fails = true;
      case "params" -> draft.parameters = values(value);
      case "then" -> {
        List<Parameter> values = values(value);
        require(
            values.size() == draft.parameters.size(), "'then' needs as many values as 'params'");
        draft.later.add(values);
      }
      default -> throw new IllegalArgumentException("unknown directive '" + key + "'");
    }
  }

  private static List<Parameter> values(String line) {
    return Arrays.stream(line.split(" \\| ")).map(Parameter::parse).toList();
  }

  private static Mark mark(String word) {
    require(word.equals("rewrite") || word.equals("pass"), "'must' takes rewrite or pass");
    return word.equals("rewrite") ? Mark.REWRITE : Mark.PASS;
  }

  private void finishStatement() {
    String text = String.join("\n", statementLines).stripTrailing();
    String sql = text.substring(0, text.length() - 1);
    statementLines.clear();
    if (draft.name == null) {
      setup.add(new CaseFile.Setup(sql, draft.on));
      draft = new Draft(null);
    } else {
      draft.statements.add(sql);
    }
  }

  private void finishCase() {
    require(statementLines.isEmpty(), "a statement does not end with ';'");
    if (draft.name == null) {
      return;
    }
    List<String> statements = draft.statements;
    require(!statements.isEmpty(), "case " + draft.name + " has no statement");
    require(
        cases.stream().noneMatch(earlier -> earlier.name().equals(draft.name)),
        "there are two cases named " + draft.name);
    Query query =
        new Query(
            statements.get(0),
            draft.parameters,
            !draft.parameters.isEmpty(),
            draft.ordered,
            List.copyOf(draft.later));
    cases.add(
        new Case(
            draft.name,
            draft.about,
            draft.on,
            draft.mark,
            draft.exempt,
            draft.skipped,
            draft.rules,
            draft.offers,
            draft.fails,
            draft.cutsTies,
            query,
            List.copyOf(statements.subList(1, statements.size()))));
  }

  private static List<Database> withReason(String key, String value) {
    String[] parts = value.split(":", 2);
    require(parts.length == 2 && !parts[1].isBlank(), "expected '" + key + ": databases: reason'");
    return Database.listOf(parts[0]);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
