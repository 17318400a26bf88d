package hpcbudget.tests.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows a page of the manual from top to bottom. A block that names a file after its language is saved as that file.
 * In a {@code console} block each command must succeed, and print just what is shown beneath it, if anything is.
 */
public record ManualPage(Path file) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)(?: (\\S+))?\n(.*?)^```$");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");
    private static final Pattern FILTER = Pattern.compile("(.*) \\| (head -|tail -|grep )(\\S+)");
    private static final String PROMPT = "$ ";
    private static final String ALIAS = "alias hpcbudget=";

    public boolean hasExamples() {
        return Shell.read(file).contains("```console");
    }

    /** With {@code -Dgolden.update=true}, what is shown is replaced by what is printed. */
    public void follow(Path folder, CliSandbox site) {
        String page = Shell.read(file);
        List<String> alias = new ArrayList<>();
        String printed = BLOCK.matcher(page).replaceAll(block -> {
            if (block.group(2) != null) {
                site.write(block.group(2), block.group(3));
            }
            return Matcher.quoteReplacement(
                    block.group(1).equals("console")
                            ? "```console\n" + run(block.group(3), folder, site, alias) + "```"
                            : block.group());
        });
        if (Boolean.getBoolean("golden.update")) {
            Shell.write(file, printed);
        } else {
            assertThat(printed).as("what the examples of %s print", this).isEqualTo(page);
        }
    }

    private static String run(String block, Path folder, CliSandbox site, List<String> alias) {
        StringBuilder printed = new StringBuilder();
        for (String step : block.substring(PROMPT.length()).split("(?m)^\\$ ", -1)) {
            String command = step.lines().findFirst().orElseThrow();
            printed.append(PROMPT).append(command).append('\n');
            if (command.startsWith(ALIAS)) {
                alias.add(command.substring(ALIAS.length()).replace("'", ""));
                continue;
            }
            List<String> lines = output(
                    alias.isEmpty() ? command : command.replaceFirst("^hpcbudget", alias.get(alias.size() - 1)),
                    folder,
                    site);
            if (step.strip().contains("\n")) {
                assertThat(lines).as(command).isNotEmpty();
                lines.forEach(
                        line -> printed.append(line.replace(folder + "/", "")).append('\n'));
            }
        }
        return printed.toString();
    }

    private static List<String> output(String command, Path folder, CliSandbox site) {
        if (command.equals("hpcbudget " + DemoSite.COMMAND)) {
            DemoSite.copyTo(folder);
            return List.of();
        }
        Matcher filter = FILTER.matcher(command);
        if (filter.matches()) {
            List<String> all = output(filter.group(1), folder, site);
            return switch (filter.group(2)) {
                case "head -" ->
                    all.stream().limit(Integer.parseInt(filter.group(3))).toList();
                case "tail -" -> all.subList(Math.max(0, all.size() - Integer.parseInt(filter.group(3))), all.size());
                default ->
                    all.stream().filter(line -> line.contains(filter.group(3))).toList();
            };
        }
        List<String> words = WORD.matcher(command)
                .results()
                .map(word -> Stream.of(word.group(1), word.group(2), word.group(3))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow())
                .toList();
        return (words.get(0).equals("hpcbudget")
                        ? site.run(words.subList(1, words.size()))
                        : Shell.run(folder, Map.of(), "", words))
                .output()
                .lines()
                .toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
