package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.ManualPage;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(Shell.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(Shell.ROOT.resolve("README.md")),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }

    static Stream<ManualPage> pagesWithExamples() throws IOException {
        return pages().stream()
                .map(ManualPage::new)
                .filter(ManualPage::hasExamples)
                .filter(page -> page.toString().matches(System.getProperty("pages", ".*")));
    }

    @ParameterizedTest
    @MethodSource("pagesWithExamples")
    void eachExamplePrintsWhatIsShown(ManualPage page, @TempDir Path folder) {
        page.follow(folder, new CliSandbox(folder, Map.of("SUDO_USER", "ops")));
    }

    @Test
    void everyLinkLeadsToAPageAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            LINK.matcher(Shell.read(page)).results().forEach(link -> {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            });
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        String index = Shell.read(Shell.ROOT.resolve("README.md"));

        assertThat(pages().stream().skip(1))
                .allSatisfy(page -> assertThat(index).contains("(docs/" + page.getFileName() + ")"));
    }

    @Test
    void theManualListsEveryCommand(@TempDir Path folder) {
        String manual = Shell.read(Shell.ROOT.resolve("docs/commands.md"));

        assertThat(Pattern.compile("(?m)^  ([a-z]+)  ")
                        .matcher(new CliSandbox(folder).run("--help").output())
                        .results()
                        .map(line -> line.group(1)))
                .contains("demo", "completion")
                .allSatisfy(command -> assertThat(manual).containsPattern("`" + command + "[ `]"));
    }

    private static List<String> anchors(Path page) {
        return Shell.read(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
