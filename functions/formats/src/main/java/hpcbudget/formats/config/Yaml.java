package hpcbudget.formats.config;

import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.Text;
import hpcbudget.formats.input.InputFile;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses YAML into nodes that know their lines. No object is built from it, so a tag can run nothing and a number stays as written. */
final class Yaml {
    private Yaml() {}

    static Optional<Node> parse(InputFile file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            return Optional.ofNullable(
                    new Composer(new ParserImpl(new StreamReader(file.text()), options), new Resolver(), options)
                            .getSingleNode());
        } catch (MarkedYAMLException e) {
            Mark mark = e.getProblemMark() != null ? e.getProblemMark() : e.getContextMark();
            throw new BadInput(
                    file.name(),
                    mark == null ? 1 : mark.getLine() + 1,
                    "this is not valid YAML (" + Text.oneLine(String.valueOf(e.getProblem()))
                            + "); indent with spaces, close brackets and quotes, and put a space after each colon");
        } catch (YAMLException e) {
            throw new BadInput(file.name() + ": this is not usable YAML ("
                    + Text.oneLine(String.valueOf(e.getMessage())) + "); check that it is the right file");
        }
    }
}
