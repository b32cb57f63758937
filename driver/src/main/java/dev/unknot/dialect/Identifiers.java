package dev.unknot.dialect;

/** Case folding for databases that fold only the letters of ASCII. */
public final class Identifiers {
  private Identifiers() {}

  public static String asciiLowerCase(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'A' && letters[i] <= 'Z') {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }
}
