package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shell scripts that run on the head node. */
public final class Scripts {
    /** How long SSM lets {@link #runCommand} run. */
    public static final Duration RUN_COMMAND_TIMEOUT = Duration.ofMinutes(7);

    private static final Pattern SOURCE = Pattern.compile("^source (\\S+)$", Pattern.MULTILINE);

    private Scripts() {}

    public static String headNode() {
        return whole("head-node.sh")
                .replace("@MYBALANCE@", whole("mybalance.sh").stripTrailing())
                .replace("@MYQUOTE@", whole("myquote.sh").stripTrailing())
                .replace("@MYUSAGE@", whole("myusage.sh").stripTrailing());
    }

    /** A script with the files that it sources written into it. */
    private static String whole(String script) {
        return SOURCE.matcher(resource(script)).replaceAll(line -> Matcher.quoteReplacement(resource(line.group(1))));
    }

    /**
     * The step of the SSM document.
     *
     * @param transferUrl what the document's URL parameters are appended to
     */
    public static String runCommand(SlurmPaths paths, String transferUrl) {
        return resource("run-command.sh")
                .replace("VARIABLES=@VARIABLES@", paths.variables())
                .replace("@TRANSFER_URL@", transferUrl)
                .replace("@HEAD_NODE_SCRIPT@", headNode().stripTrailing());
    }

    static String resource(String name) {
        try (InputStream in = requireNonNull(Scripts.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
