package dev.unknot;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Holds the public API to {@code public-api.txt}. Each line there is a promise that a program may
 * rely on, so a break of any kind shows as a line that is no longer true.
 */
class PublicApiTest {
  private static final Pattern IN_PACKAGES = Pattern.compile(".*/dev/unknot/(api/)?[^/]+");

  /** A new abstract method would break their implementations. Only Unknot implements the others. */
  private static final Set<String> IMPLEMENTED_BY_USERS = Set.of("Rule", "Listener");

  private static final Path RECORD = Path.of("src/test/resources/public-api.txt");
  private static final SortedSet<String> PROMISES = promises();

  @Test
  void everyPromiseIsKept() throws IOException {
    List<String> recorded = Files.readAllLines(RECORD);
    assertThat(recorded).isNotEmpty();
    assertThat(recorded.stream().filter(line -> !PROMISES.contains(line)))
        .as("Released, and now removed or changed")
        .isEmpty();
  }

  @Test
  void everyAdditionIsRecorded() throws IOException {
    SortedSet<String> recorded = new TreeSet<>(Files.readAllLines(RECORD));
    if (Boolean.getBoolean("api.record")) {
      // Only ever adds, so that recording cannot hide a break.
      recorded.addAll(PROMISES);
      Files.writeString(RECORD, String.join("\n", recorded) + "\n");
    }
    assertThat(PROMISES.stream().filter(line -> !recorded.contains(line)))
        .as("New. To record: mvn -pl driver test -Dtest=PublicApiTest -Dapi.record")
        .isEmpty();
  }

  @Test
  void noSignatureNamesAnInternalType() {
    assertThat(PROMISES).noneMatch(line -> line.matches(".*dev\\.unknot\\.(?!api\\.)[a-z].*"));
  }

  private static SortedSet<String> promises() {
    SortedSet<String> lines = new TreeSet<>();
    for (JavaClass found :
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> location.matches(IN_PACKAGES))
            .importPackages("dev.unknot")) {
      Class<?> type = found.reflect();
      if (isPublic(type)) {
        describe(type).forEach(promise -> lines.add(type.getName() + ": " + promise));
      }
    }
    return lines;
  }

  private static boolean isPublic(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
  }

  private static SortedSet<String> describe(Class<?> type) {
    SortedSet<String> promises = new TreeSet<>();
    promises.add(type.isInterface() ? "is an interface" : "is a class");
    addSupertypes(type, promises);
    for (Executable constructor : type.getConstructors()) {
      promises.add("new" + parameters(constructor));
    }
    for (Field field : type.getFields()) {
      promises.add(
          staticOf(field.getModifiers()) + nameOf(field.getGenericType()) + " " + field.getName());
    }
    SortedSet<String> required = new TreeSet<>();
    for (Method method : type.getMethods()) {
      // What the JDK declares is promised by the supertypes, and varies with its version.
      if (method.getDeclaringClass().getName().startsWith("dev.unknot.")) {
        String call = method.getName() + parameters(method);
        promises.add(
            staticOf(method.getModifiers()) + nameOf(method.getGenericReturnType()) + " " + call);
        if (Modifier.isAbstract(method.getModifiers())) {
          required.add(method.getName() + "/" + method.getParameterCount());
        }
      }
    }
    if (IMPLEMENTED_BY_USERS.contains(type.getSimpleName())) {
      promises.add("can be implemented by defining " + required);
    }
    return promises;
  }

  private static void addSupertypes(Class<?> type, Set<String> promises) {
    for (Class<?> parent = type; parent != null; parent = parent.getSuperclass()) {
      if (parent != type && parent != Object.class && isPublic(parent)) {
        promises.add("extends " + parent.getName());
      }
      if (!parent.getName().startsWith("dev.unknot.")) {
        break;
      }
      for (Type implemented : parent.getGenericInterfaces()) {
        promises.add("extends " + nameOf(implemented));
      }
    }
  }

  private static String parameters(Executable member) {
    String thrown = names(member.getGenericExceptionTypes());
    return "("
        + names(member.getGenericParameterTypes())
        + (member.isVarArgs() ? " ...)" : ")")
        + (thrown.isEmpty() ? "" : " throws " + thrown);
  }

  private static String names(Type[] types) {
    return Arrays.stream(types).map(PublicApiTest::nameOf).collect(Collectors.joining(", "));
  }

  private static String nameOf(Type type) {
    return type.getTypeName().replace("java.lang.", "");
  }

  private static String staticOf(int modifiers) {
    return Modifier.isStatic(modifiers) ? "static " : "";
  }
}
