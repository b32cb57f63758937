package dev.unknot.compare.report;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markup that is safe to send. Any other argument of a template is text, and is escaped. */
record Html(String markup) {
  static final Html EMPTY = new Html("");

  /** Fills the {@code %s} of a constant template. */
  static Html of(String template, Object... arguments) {
    Object[] safe =
        Stream.of(arguments)
            .map(argument -> argument instanceof Html html ? html.markup : escape(argument))
            .toArray();
    return new Html(template.formatted(safe));
  }

  static Html join(Stream<Html> parts) {
    return new Html(parts.map(Html::markup).collect(Collectors.joining()));
  }

  private static String escape(Object text) {
    return text.toString()
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }
}
