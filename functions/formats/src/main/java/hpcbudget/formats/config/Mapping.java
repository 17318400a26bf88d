package hpcbudget.formats.config;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * One mapping of the YAML. It refuses keys that it was not told of, and places every error at its line. A section with
 * checks of its own takes it as its first component, named {@code yaml}.
 */
final class Mapping {
    private final String file;
    private final String path;
    private final long line;
    private final Map<String, NodeTuple> entries = new HashMap<>();

    private Mapping(String file, String path, @Nullable Node node, List<String> keys) {
        this.file = file;
        this.path = path;
        this.line = node == null ? 1 : lineOf(node);
        if (node == null || node.getTag().equals(Tag.NULL)) {
            return;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw error((path.isEmpty() ? "the file" : path) + " must be made of key: value pairs; its keys are "
                    + String.join(", ", keys));
        }
        for (NodeTuple entry : mapping.getValue()) {
            String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
            if (!keys.contains(key)) {
                throw new BadInputException(
                        file,
                        lineOf(entry.getKeyNode()),
                        Text.quote(pathOf(key)) + " is not a known key; " + Spelling.hint(key, keys));
            }
            if (entries.put(key, entry) != null) {
                throw error(key, "it is given twice; keep one");
            }
        }
    }

    /** An empty file is what a failed copy leaves. Taken as the defaults, it would end all enforcement and mail unnoticed. */
    static Mapping root(InputFile file, List<String> keys) {
        Node document = Yaml.parse(file)
                .filter(node -> !node.getTag().equals(Tag.NULL))
                .orElseThrow(
                        () -> new BadInputException(
                                file.name()
                                        + ": it has no settings; put the file back, or start one with hpcbudget init in an empty folder"));
        return new Mapping(file.name(), "", document, keys);
    }

    boolean has(String key) {
        return value(key).isPresent();
    }

    /** A section that is absent reads as empty. */
    Mapping section(String key, List<String> keys) {
        return new Mapping(file, pathOf(key), value(key).orElse(null), keys);
    }

    List<Mapping> sections(String key, List<String> keys) {
        return items(key).stream()
                .map(item -> new Mapping(file, pathOf(key), item, keys))
                .toList();
    }

    /** The parser reports a bad value with an {@link IllegalArgumentException} that gives cause and remedy. */
    <T> Optional<T> optional(String key, Function<String, T> parser) {
        return value(key).map(node -> parse(key, node, parser));
    }

    /** A single value counts as a list of one. */
    <T> List<T> list(String key, Function<String, T> parser) {
        return items(key).stream().map(item -> parse(key, item, parser)).toList();
    }

    void requireOneOf(String one, String other) {
        if (has(one) == has(other)) {
            throw error(path + " needs either " + one + " or " + other + (has(one) ? ", not both" : "; add one"));
        }
    }

    BadInputException missing(String key) {
        return error(pathOf(key) + " is missing; add it");
    }

    BadInputException error(String causeAndRemedy) {
        return new BadInputException(file, line, causeAndRemedy);
    }

    BadInputException error(String key, String causeAndRemedy) {
        NodeTuple entry = entries.get(key);
        return new BadInputException(
                file, entry == null ? line : lineOf(entry.getKeyNode()), pathOf(key) + ": " + causeAndRemedy);
    }

    private <T> T parse(String key, Node node, Function<String, T> parser) {
        if (!(node instanceof ScalarNode scalar)) {
            throw error(key, "it takes a single value, not a list or a section");
        }
        try {
            return parser.apply(scalar.getValue().strip());
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file, lineOf(node), pathOf(key) + ": " + e.getMessage());
        }
    }

    private List<Node> items(String key) {
        return value(key)
                .map(node -> node instanceof SequenceNode sequence ? sequence.getValue() : List.of(node))
                .orElse(List.of());
    }

    private Optional<Node> value(String key) {
        return Optional.ofNullable(entries.get(key))
                .map(NodeTuple::getValueNode)
                .filter(node -> !node.getTag().equals(Tag.NULL));
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private static long lineOf(Node node) {
        return node.getStartMark().getLine() + 1L;
    }
}
