package io.lakesync.it;

import io.lakesync.testing.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMember;
import javassist.CtMethod;
import javassist.LoaderClassPath;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.ClassFile;
import javassist.bytecode.ConstPool;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds what the plugin jar's classes name outside it, and which of that a class path lacks. */
final class LinkChecker {
  private static final Pattern TYPE = Pattern.compile("L(\\w+/[\\w/$]+)[;<]");

  private static final String ADAPTER = "io/lakesync/pinot/adapter/v\\w+/.*Adapter";
  static final String PROVIDER =
      "io/lakesync/pinot/adapter/v\\w+/Pinot\\w+TableDataManagerProvider";
  private static final String SERVER =
      "io/lakesync/server/.*|.*/PreprocessCheck|" + PROVIDER + "\\$.*";
  private static final String RELOCATED = "org/apache/pinot/shaded/";

  private final Path jar;
  private final List<ClassFile> classes = new ArrayList<>();

  private record Member(int tag, String owner, String name, String descriptor) {
    @Override
    public String toString() {
      return owner + "#" + name + descriptor;
    }
  }

  /** For the jar's classes whose names, spelled with slashes, pass a test. */
  LinkChecker(Path jar, Predicate<String> names) {
    this.jar = jar;
    Map<String, ClassReader> all = read(jar);
    all.keySet().stream().filter(names).map(all::get).forEach(this::add);
  }

  /**
   * For the code that can run with this adapter: no other adapter, and no overridden method. The
   * server's plugin counts if the adapter's release has a provider of table data managers.
   */
  LinkChecker(Path jar, String adapterClass) {
    this.jar = jar;
    Map<String, ClassReader> all = read(jar);
    String providerName =
        adapterClass.replaceFirst(".*\\.(\\w+)Adapter", "/$1TableDataManagerProvider");
    Optional<String> provider =
        all.keySet().stream().filter(name -> name.endsWith(providerName)).findAny();
    all.keySet().stream()
        .filter(name -> !name.matches(ADAPTER) && !name.matches(PROVIDER))
        .filter(name -> provider.isPresent() || !name.matches(SERVER))
        .map(all::get)
        .forEach(this::add);
    addWithSuperclasses(all, adapterClass.replace('.', '/'));
    provider.ifPresent(name -> addWithSuperclasses(all, name));
  }

  private void addWithSuperclasses(Map<String, ClassReader> all, String newest) {
    Set<String> overridden = new HashSet<>();
    String name = newest;
    while (name.matches(ADAPTER) || name.matches(PROVIDER)) {
      ClassReader adapter = Objects.requireNonNull(all.get(name), name);
      add(without(adapter, overridden));
      name = adapter.getSuperName();
    }
  }

  /**
   * Drops the methods of these names with their lambdas, and the overloads for a relocated Pinot.
   * Adds the names of the rest.
   */
  private static ClassReader without(ClassReader adapter, Set<String> overridden) {
    Set<String> dropped = Set.copyOf(overridden);
    ClassWriter kept = new ClassWriter(0);
    adapter.accept(
        new ClassVisitor(Opcodes.ASM9, kept) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            String method = name.replaceFirst("^lambda\\$(\\w+)\\$.*", "$1");
            if (dropped.contains(method)
                || name.equals("$deserializeLambda$")
                || descriptor.contains(RELOCATED)) {
              return null;
            }
            overridden.add(method);
            return super.visitMethod(access, name, descriptor, signature, exceptions);
          }

          @Override
          public void visitInnerClass(String name, String outer, String inner, int access) {}
        },
        0);
    return new ClassReader(kept.toByteArray());
  }

  private static Map<String, ClassReader> read(Path jar) {
    Map<String, ClassReader> byName = new TreeMap<>();
    Unchecked.run(
        () -> {
          try (JarFile file = new JarFile(jar.toFile())) {
            for (var entry : file.stream().filter(e -> e.getName().endsWith(".class")).toList()) {
              ClassReader reader = new ClassReader(file.getInputStream(entry));
              byName.put(reader.getClassName(), reader);
            }
          }
        });
    return byName;
  }

  private void add(ClassReader reader) {
    ClassWriter copy = new ClassWriter(reader, 0);
    reader.accept(copy, 0);
    classes.add(
        Unchecked.get(
            () ->
                new ClassFile(new DataInputStream(new ByteArrayInputStream(copy.toByteArray())))));
  }

  /** Every field and method that is named, as {@code owner#name(descriptor)}. */
  Set<String> members() {
    return classes.stream()
        .flatMap(file -> members(file.getConstPool()).stream())
        .map(Member::toString)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Every class that is named, be it only in a signature or an annotation. */
  Set<String> types() {
    Set<String> types = new TreeSet<>();
    for (ClassFile file : classes) {
      ConstPool pool = file.getConstPool();
      for (int i = 1; i < pool.getSize(); i++) {
        if (pool.getTag(i) == ConstPool.CONST_Class && !pool.getClassInfo(i).startsWith("[")) {
          types.add(pool.getClassInfo(i));
        } else if (pool.getTag(i) == ConstPool.CONST_Utf8) {
          TYPE.matcher(pool.getUtf8Info(i))
              .results()
              .forEach(type -> types.add(type.group(1).replace('/', '.')));
        }
      }
    }
    return types;
  }

  /** The missing classes, fields and methods, and the abstract methods left unimplemented. */
  Set<String> broken(List<Path> classPath) throws NotFoundException, IOException {
    // Javassist's own reader knows no multi-release jars.
    try (URLClassLoader own = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      return broken(own, classPath);
    }
  }

  private Set<String> broken(ClassLoader own, List<Path> classPath) throws NotFoundException {
    ClassPool pool = new ClassPool(false);
    pool.appendClassPath(new LoaderClassPath(ClassLoader.getPlatformClassLoader()));
    pool.appendClassPath(new LoaderClassPath(own));
    for (Path library : classPath) {
      pool.appendClassPath(library.toString());
    }
    Set<String> broken = new TreeSet<>();
    types().stream().filter(type -> pool.find(type) == null).forEach(broken::add);
    for (ClassFile file : classes) {
      members(file.getConstPool()).stream()
          .filter(member -> !extendsMissingClass(pool, member.owner(), broken))
          .filter(member -> !member.owner().matches("(java\\.|\\[).*"))
          .filter(member -> !broken.contains(member.owner()) && !resolves(pool, member, file))
          .forEach(member -> broken.add(member.toString()));
      broken.addAll(unimplemented(pool.get(file.getName())));
    }
    return broken;
  }

  /** Nothing can be said of what such a class of ours inherits. The missing one is reported. */
  private static boolean extendsMissingClass(ClassPool pool, String owner, Set<String> missing) {
    return owner.contains("lakesync")
        && !owner.startsWith("[")
        && missing.contains(Unchecked.get(() -> pool.get(owner)).getClassFile2().getSuperclass());
  }

  private static List<Member> members(ConstPool pool) {
    List<Member> members = new ArrayList<>();
    for (int i = 1; i < pool.getSize(); i++) {
      int tag = pool.getTag(i);
      if (tag == ConstPool.CONST_Fieldref
          || tag == ConstPool.CONST_Methodref
          || tag == ConstPool.CONST_InterfaceMethodref) {
        int signature = pool.getMemberNameAndType(i);
        members.add(
            new Member(
                tag,
                pool.getClassInfo(pool.getMemberClass(i)),
                pool.getUtf8Info(pool.getNameAndTypeName(signature)),
                pool.getUtf8Info(pool.getNameAndTypeDescriptor(signature))));
      }
    }
    return members;
  }

  private static boolean resolves(ClassPool pool, Member member, ClassFile caller) {
    try {
      CtClass owner = pool.get(member.owner());
      CtMember found;
      if (member.tag() == ConstPool.CONST_Fieldref) {
        found = owner.getField(member.name(), member.descriptor());
      } else if (owner.isInterface() != (member.tag() == ConstPool.CONST_InterfaceMethodref)) {
        return false;
      } else if (member.name().equals("<init>")) {
        found = owner.getConstructor(member.descriptor());
      } else {
        found = owner.getMethod(member.name(), member.descriptor());
      }
      boolean callable =
          Modifier.isPublic(found.getModifiers())
              || ((member.name().equals("<init>") || member.owner().equals(caller.getSuperclass()))
                  && Modifier.isProtected(found.getModifiers()));
      return callable || member.owner().contains("lakesync");
    } catch (NotFoundException e) {
      return false;
    }
  }

  private static List<String> unimplemented(CtClass type) {
    if (Modifier.isAbstract(type.getModifiers())) {
      return List.of();
    }
    return Arrays.stream(type.getMethods())
        .filter(method -> Modifier.isAbstract(method.getModifiers()) && !implemented(type, method))
        .map(method -> type.getName() + " lacks " + method.getLongName())
        .toList();
  }

  private static boolean implemented(CtClass type, CtMethod method) {
    return !Modifier.isAbstract(
        Unchecked.get(() -> type.getMethod(method.getName(), method.getSignature()))
            .getModifiers());
  }
}
