package dev.unknot.it.fuzz.generate;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tables share their column names, so that a name bound to the wrong table is still valid. */
final class SchemaGenerator {
  private static final List<Type> BESIDES_INT =
      List.of(
          Type.DECIMAL, Type.NUMBER, Type.TEXT, Type.DIGITS, Type.FOLDED, Type.DATE, Type.TRUTH);

  /** Adding two of these overflows an INT. */
  private static final String HUGE = "2000000000";

  private final Database database;
  private final Dice dice;
  private final List<Type> extras;
  private final Rarity rarity;
  private final boolean hasHugeValues;

  SchemaGenerator(Database database, Dice dice) {
    this.database = database;
    this.dice = dice;
    this.extras = new ArrayList<>(dice.shuffled(BESIDES_INT).subList(0, dice.between(1, 3)));
    this.rarity = Rarity.pick(dice, database);
    if (dice.percent(45)) {
      extras.set(0, Type.RARE);
    }
    this.hasHugeValues = dice.percent(8);
  }

  Schema schema() {
    List<Table> tables = new ArrayList<>();
    tables.add(table("t1", dice.between(5, 8), true));
    tables.add(table("t2", dice.between(4, 8), dice.percent(70)));
    tables.add(table("t3", dice.between(4, 8), dice.percent(30)));
    tables.add(table("t4", dice.percent(50) ? 0 : dice.between(1, 3), dice.percent(50)));
    return new Schema(database, tables, rarity);
  }

  private Table table(String name, int size, boolean uniqueId) {
    String key = uniqueId ? dice.pick(" PRIMARY KEY", " PRIMARY KEY", " NOT NULL UNIQUE", "") : "";
    List<Field> fields = new ArrayList<>(List.of(new Field("id", Type.INT, "INT" + key)));
    fields.add(field("a", Type.INT));
    fields.add(field("b", Type.INT));
    if (dice.percent(40)) {
      fields.add(field("c", Type.INT));
    }
    extras.stream().filter(type -> dice.percent(85)).forEach(t -> fields.add(field(nameOf(t), t)));

    List<Integer> ids = dice.shuffled(IntStream.range(0, Math.max(size, 6)).boxed().toList());
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      boolean repeat = i > 0 && dice.percent(20);
      List<String> row =
          new ArrayList<>(repeat ? dice.pick(rows) : fields.stream().map(this::value).toList());
      if (uniqueId) {
        row.set(0, ids.get(i).toString());
      }
      rows.add(row);
    }
    List<String> indexed =
        fields.stream()
            .skip(1)
            .filter(this::mayBeIndexed)
            .map(Field::name)
            .filter(f -> dice.percent(12))
            .toList();
    return new Table(name, fields, uniqueId, indexed, rows);
  }

  private boolean mayBeIndexed(Field field) {
    return field.type() != Type.RARE
        || field
            .declaration()
            .matches("((TINY|SMALL|MEDIUM|BIG)?INT|ENUM|SET|BIT|YEAR|TIME|DATETIME|UUID|FLOAT).*");
  }

  private Field field(String name, Type type) {
    if (type == Type.RARE) {
      return new Field(name, type, dice.pick(rarity.declarations()));
    }
    return new Field(
        name, type, type.declaration(dice, database) + (dice.percent(15) ? " NOT NULL" : ""));
  }

  private String value(Field field) {
    if (!field.declaration().contains("NOT NULL") && dice.percent(16)) {
      return "NULL";
    }
    if (field.type() == Type.RARE) {
      return dice.pick(rarity.literals());
    }
    if (hasHugeValues && field.declaration().startsWith("INT") && dice.percent(4)) {
      return HUGE;
    }
    return field.type().literal(dice, database);
  }

  private static String nameOf(Type type) {
    return switch (type) {
      case DECIMAL -> "price";
      case NUMBER -> "num";
      case TEXT -> "txt";
      case DIGITS -> "code";
      case FOLDED -> "word";
      case DATE -> "born";
      case TRUTH -> "flag";
      case RARE -> "rare";
      case INT -> throw new IllegalArgumentException("INT columns are named by letters");
    };
  }
}
