package hpcbudget.formats.config;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.InputFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses YAML into nodes that know their lines. No object is built from it, so a tag can run nothing and a number stays as written. */
final class Yaml {
    private static final int MAX_DEPTH = 20;

    /** What comes along from a web page or a chat: no-break spaces where YAML needs spaces, and the lines of a code fence. */
    private static final Pattern PASTED = Pattern.compile("(?m)^```\\w*$|(?:^|(?<=[:,-]))[ \\u00a0]++");

    private Yaml() {}

    static Optional<Node> parse(InputFile file) {
        String text = PASTED.matcher(file.text())
                .replaceAll(pasted -> " ".repeat(pasted.group().length()));
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            refuseLoops(file, new ParserImpl(new StreamReader(text), options));
            return Optional.ofNullable(
                    new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
                            .getSingleNode());
        } catch (MarkedYAMLException e) {
            Mark mark = e.getProblemMark() != null ? e.getProblemMark() : e.getContextMark();
            throw new BadInputException(
                    file.name(),
                    mark == null ? 1 : mark.getLine() + 1,
                    "this is not valid YAML (" + Text.oneLine(String.valueOf(e.getProblem()))
                            + "); indent with spaces, close brackets and quotes, and put a space after each colon");
        } catch (YAMLException e) {
            throw new BadInputException(file.name() + ": this is not usable YAML ("
                    + Text.oneLine(String.valueOf(e.getMessage())) + "); check that it is the right file");
        }
    }

    /** The library would merge a mapping into itself for ever. */
    private static void refuseLoops(InputFile file, Parser parser) {
        Deque<String> open = new ArrayDeque<>();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            Event event = parser.getEvent();
            if (event instanceof CollectionStartEvent start) {
                open.push(requireNonNullElse(start.getAnchor(), ""));
            } else if (event instanceof CollectionEndEvent) {
                open.pop();
            }
            if (open.size() > MAX_DEPTH || (event instanceof AliasEvent alias && open.contains(alias.getAnchor()))) {
                throw new BadInputException(
                        file.name(),
                        event.getStartMark().getLine() + 1L,
                        "this is nested too deeply, or inside itself; write its values out");
            }
        }
    }
}
