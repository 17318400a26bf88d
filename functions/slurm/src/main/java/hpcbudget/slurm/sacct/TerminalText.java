package hpcbudget.slurm.sacct;

import java.util.regex.Pattern;

/** What gets into a dump from the terminal or the script that made it. */
public final class TerminalText {
    private static final Pattern COLOURS = Pattern.compile("\\e\\[[\\d;?]*[a-zA-Z]|\\e\\][^\\a]*\\a");
    private static final Pattern FAILURE = Pattern.compile(
            "(?i)\\s*(?:(?:\\[[^\\]]*\\] )?(?:\\S*/)?(?:sacct|slurm\\w*):? (?:\\S+ )?(?:error|fatal)\\b|(?:error|fatal): (?:slurm|Problem talking)|Slurm accounting storage is disabled"
                    + "|(?:\\S+: )+(?:line \\d+: )?(?:sacct: command not found|command not found: sacct)|ssh: |client_loop: "
                    + "|(?:\\S+: line \\d+: +\\d+ )?(?:Killed|Terminated|Aborted|Segmentation fault)(?: \\(core dumped\\))?(?: +sacct |\\s*$)|\\^C)");
    private static final Pattern PROMPT =
            Pattern.compile("\\s*(?:[^|,;\\t]{0,120}?[$#%>❯](?:\\s|$)|[➜+] |sacct(?: |$))");
    private static final Pattern NOTE = Pattern.compile("\\s*(?:sacct: |sep=.\\s*$|```)");
    private static final Pattern RULER = Pattern.compile("[\\s|+:=-]*[-=]{3}[\\s|+:=-]*");

    private TerminalText() {}

    /** Whether it says that {@code sacct} failed or was stopped. Before Slurm 23.11 it can fail and still exit with 0. */
    static boolean isFailure(String line) {
        return FAILURE.matcher(plain(line)).lookingAt();
    }

    /** A prompt with its command, a comment, or what {@code sacct -v} says. */
    public static boolean isPromptOrNote(String line) {
        return PROMPT.matcher(plain(line)).lookingAt() || NOTE.matcher(line).lookingAt();
    }

    static boolean isRuler(String line) {
        return RULER.matcher(line).matches();
    }

    static String plain(String line) {
        return COLOURS.matcher(line).replaceAll("").replace("\r", "");
    }
}
