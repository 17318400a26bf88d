package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Text;
import java.util.Map;

/** Slurm that its administrator configures by hand. */
public record PlainSlurm() implements Platform {
    @Override
    public String describe(Fix fix) {
        String settings = fix.settings().isEmpty()
                ? ""
                : "# In slurm.conf, in place of any line for the same setting:\n" + pairs(fix.settings(), "\n");
        String partitions = fix.partitions().entrySet().stream()
                .map(each -> "# In slurm.conf, on the line PartitionName=" + Text.oneLine(each.getKey()) + ":\n"
                        + pairs(each.getValue(), " "))
                .collect(joining());
        String edits = settings + partitions;
        return fix.around(
                edits.isEmpty() ? "" : edits + "# Then give every node the new file, and run scontrol reconfigure.\n");
    }

    private static String pairs(Map<String, String> settings, String separator) {
        return settings.entrySet().stream()
                .map(each -> each.getKey() + "=" + Text.oneLine(each.getValue()))
                .collect(joining(separator, "", "\n"));
    }
}
