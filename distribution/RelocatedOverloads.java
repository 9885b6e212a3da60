import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * A build step. Pinot's official distributions move Guava to another package, and its Maven
 * artifacts do not. A method that takes Guava's {@code Cache} therefore overrides Pinot's in only
 * one of them. This gives each such method an overload for the other, in the classes of a folder.
 */
final class RelocatedOverloads {
  private static final String CACHE = "com/google/common/cache/Cache";
  private static final String RELOCATED_CACHE = "org/apache/pinot/shaded/" + CACHE;

  private RelocatedOverloads() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> classes;
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      classes = files.filter(Files::isRegularFile).toList();
    }
    for (Path file : classes) {
      Files.write(file, withOverloads(new ClassReader(Files.readAllBytes(file))));
    }
  }

  private static byte[] withOverloads(ClassReader compiled) {
    ClassNode original = new ClassNode();
    compiled.accept(original, 0);
    ClassNode relocated = new ClassNode();
    compiled.accept(
        new ClassRemapper(relocated, new SimpleRemapper(Opcodes.ASM9, CACHE, RELOCATED_CACHE)), 0);
    relocated.methods.stream()
        .filter(method -> method.desc.contains(RELOCATED_CACHE))
        .forEach(original.methods::add);
    ClassWriter written = new ClassWriter(0);
    original.accept(written);
    return written.toByteArray();
  }
}
