import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import proguard.classfile.AccessConstants;
import proguard.classfile.ProgramClass;
import proguard.classfile.ProgramMember;
import proguard.classfile.editor.AttributesEditor;
import proguard.classfile.editor.ConstantPoolShrinker;
import proguard.classfile.editor.ConstantPoolSorter;
import proguard.classfile.io.ProgramClassReader;
import proguard.classfile.io.ProgramClassWriter;

/**
 * A step of the build, which keeps the jar under 2 MB. It drops what only a compiler reads from the
 * members that no other package can name, and sorts each constant pool, which then packs better.
 * Names, lines and code stay.
 */
final class Compactor {
  private static final List<String> FOR_COMPILERS =
      List.of("Signature", "Exceptions", "MethodParameters", "RuntimeVisibleTypeAnnotations");

  private Compactor() {}

  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.walk(jar.getPath("dev"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        compact(file);
      }
    }
  }

  private static void compact(Path file) throws IOException {
    ProgramClass parsed = new ProgramClass();
    parsed.accept(
        new ProgramClassReader(
            new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)))));
    int visible = AccessConstants.PUBLIC | AccessConstants.PROTECTED;
    Stream.<ProgramMember>concat(Arrays.stream(parsed.fields), Arrays.stream(parsed.methods))
        .filter(member -> (member.getAccessFlags() & visible) == 0)
        .forEach(
            member ->
                FOR_COMPILERS.forEach(
                    new AttributesEditor(parsed, member, false)::deleteAttribute));
    parsed.accept(new ConstantPoolShrinker());
    parsed.accept(new ConstantPoolSorter());
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
      parsed.accept(new ProgramClassWriter(out));
    }
  }
}
