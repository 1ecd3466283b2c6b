import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.IClassCoverage;
import org.jacoco.cli.internal.core.analysis.ICounter;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.tools.ExecFileLoader;

/**
 * Usage: Coverage includes|report WORKSPACE REPORTS, for the files that REPORTS/sources lists.
 *
 * <p>"includes" names their classes for JaCoCo's agent, and "report" turns its data into LCOV. JaCoCo's own
 * report will not do: it gives no paths, and refuses two classes of one name. This must compile on Java 8.
 */
final class Coverage {
    /** Keeps the agent's options well inside the limit on one argument. */
    private static final int MAX_INCLUDES = 20_000;

    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W?[ \\t]*package\\s+([\\p{L}\\w.`]+)");
    private static final Pattern TYPE =
            Pattern.compile("(?:\\b(?:class|interface|enum|record|object|trait)\\s+|JvmName\\(\")([\\p{L}\\w]+)");
    private static final Pattern BLOCK_COMMENT = Pattern.compile("(?ms)^\\W?[ \\t]*/\\*.*?\\*/");
    private static final Pattern INLINE = Pattern.compile("\\binline\\s+(\\w+\\s+)*(fun|val|var|get|set)\\b");

    /** A source file, and what is known of its lines. */
    private static final class Source {
        final Path path;
        /** Its package, with a dot at the end unless it is the unnamed one. */
        final String prefix;
        /** How its classes' names start. A few too many cost only time. */
        final Set<String> names = new TreeSet<>();
        /** Kotlin copies an inline function into its callers, which are not measured. */
        final boolean inlined;

        final Map<Integer, Boolean> lines = new TreeMap<>();
        /** Its classes as found, and those whose file is not what ran, or has no line numbers. */
        final Set<String> measured = new HashSet<>(), unknown = new HashSet<>();

        Source(Path path) throws IOException {
            this.path = path;
            String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
            String file = path.getFileName().toString();
            Matcher declared = PACKAGE.matcher(BLOCK_COMMENT.matcher(text).replaceAll(""));
            prefix = declared.find() ? declared.group(1).replace("`", "") + "." : "";
            String stem = file.replaceFirst("\\.\\w+$", "").replaceAll("[^\\p{L}\\w]", "?");
            names.add(stem);
            names.add(stem.replaceFirst("^.", "?") + "Kt");
            for (Matcher type = TYPE.matcher(text); type.find(); ) {
                names.add(type.group(1));
            }
            inlined = file.endsWith(".kt") && INLINE.matcher(text).find();
        }

        void add(IClassCoverage found) {
            if (found.isNoMatch() || found.containsCode() && found.getFirstLine() < 0) {
                unknown.add(found.getName());
                return;
            }
            measured.add(found.getName());
            for (int line = Math.max(found.getFirstLine(), 1); line <= found.getLastLine(); line++) {
                int status = found.getLine(line).getStatus();
                if (status != ICounter.EMPTY) {
                    lines.merge(line, status != ICounter.NOT_COVERED, Boolean::logicalOr);
                }
            }
        }

        boolean isKnown() {
            return path.toString().endsWith("-info.java") || !inlined && !measured.isEmpty() && measured.containsAll(unknown);
        }
    }

    private final Map<Path, Source> asked = new TreeMap<>();
    private final List<Path> classFiles = new ArrayList<>();
    private final Map<String, List<Path>> filesByName = new HashMap<>();

    public static void main(String[] args) throws IOException {
        Path workspace = Paths.get(args[1]);
        Path reports = Paths.get(args[2]);
        Coverage coverage = new Coverage();
        for (String name : Files.readAllLines(reports.resolve("sources"))) {
            Path file = workspace.resolve(name);
            if (Files.isRegularFile(file)) {
                coverage.asked.put(file, new Source(file));
            }
        }
        if (args[0].equals("includes")) {
            Files.write(reports.resolve("includes"), Collections.singleton(coverage.includes()));
        } else {
            coverage.list(workspace);
            coverage.analyse(executions(reports));
            Files.write(reports.resolve("tests.lcov"), coverage.lcov());
        }
    }

    /** Names the classes, or if they are too many their packages. It uses no "$", which Maven's script may expand. */
    private String includes() {
        Set<String> classes = new TreeSet<>();
        Set<String> packages = new TreeSet<>();
        for (Source source : asked.values()) {
            source.names.forEach(name -> classes.add(source.prefix + name + "*"));
            packages.add(source.prefix + "*");
        }
        String includes = String.join(":", classes);
        if (includes.length() > MAX_INCLUDES) {
            includes = String.join(":", packages);
        }
        // The options pass through the system's encoding, which may be ASCII.
        return includes.length() > MAX_INCLUDES ? "*" : includes.replaceAll("[^ -~]", "?");
    }

    private static ExecutionDataStore executions(Path reports) throws IOException {
        ExecFileLoader loader = new ExecFileLoader();
        for (String name : new String[] {"tests.exec", "maven.exec"}) {
            if (Files.exists(reports.resolve(name))) {
                loader.load(reports.resolve(name).toFile());
            }
        }
        return loader.getExecutionDataStore();
    }

    private void list(Path workspace) throws IOException {
        Files.walkFileTree(workspace, new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String name = file.getFileName().toString();
                if (attributes.isRegularFile() && name.endsWith(".class")) {
                    classFiles.add(file);
                } else if (attributes.isRegularFile()) {
                    filesByName.computeIfAbsent(name, key -> new ArrayList<>()).add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException cause) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private void analyse(ExecutionDataStore executions) throws IOException {
        Pattern included = Pattern.compile(includes().replace('.', '/').replace('?', '.').replace("*", ".*").replace(':', '|'));
        for (Path file : classFiles) {
            if (!included.matcher(file.toString()).find()) {
                continue;
            }
            List<IClassCoverage> classes = new ArrayList<>();
            try {
                new Analyzer(executions, classes::add).analyzeAll(file.toFile());
            } catch (IOException unreadable) {
                // A fixture, or a class for a newer Java than JaCoCo knows.
                continue;
            }
            for (IClassCoverage found : classes) {
                Source source = included.matcher(found.getName()).matches() ? sourceOf(found, file) : null;
                // Set-up may have left the class of another commit, in a module that this run did not build.
                if (source != null && (executions.get(found.getId()) != null || !isOlder(file, source.path))) {
                    source.add(found);
                }
            }
        }
    }

    private static boolean isOlder(Path file, Path other) throws IOException {
        return Files.getLastModifiedTime(file).compareTo(Files.getLastModifiedTime(other)) < 0;
    }

    /** Picks, of the files with the class's package and source name, the one nearest to it. A tie gives none. */
    private Source sourceOf(IClassCoverage found, Path classFile) throws IOException {
        String prefix = found.getPackageName().isEmpty() ? "" : found.getPackageName().replace('/', '.') + ".";
        Source nearest = null;
        int most = -1;
        for (Path file : filesByName.getOrDefault(found.getSourceFileName(), Collections.emptyList())) {
            Source source = asked.containsKey(file) ? asked.get(file) : new Source(file);
            int shared = sharedFolders(file, classFile);
            if (source.prefix.equals(prefix) && shared >= most) {
                nearest = shared > most ? source : null;
                most = shared;
            }
        }
        return nearest;
    }

    /** Counts the folders that two paths start with. A copy of a source in the build's own folder gains nothing by that. */
    private static int sharedFolders(Path source, Path classFile) {
        int shared = 0;
        while (shared < source.getNameCount() && source.getName(shared).equals(classFile.getName(shared))) {
            shared++;
        }
        boolean isCopy = shared > 0 && source.getName(shared - 1).toString().matches("target|build")
                && !source.getName(shared).toString().equals("src");
        return isCopy ? 0 : shared;
    }

    private List<String> lcov() {
        List<String> report = new ArrayList<>();
        for (Source source : asked.values()) {
            if (source.isKnown()) {
                report.add("SF:" + source.path);
                source.lines.forEach((line, ran) -> report.add("DA:" + line + (ran ? ",1" : ",0")));
                report.add("end_of_record");
            }
        }
        return report;
    }
}
