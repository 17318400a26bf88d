package hpcbudget.slurm;

import hpcbudget.core.common.Text;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where things are on the machine that takes a cluster's commands.
 *
 * @param bin the folder of Slurm's commands
 * @param slurmConf if Slurm's commands are not to find it by themselves
 * @param state hpcbudget's own folder, if it is not to lie beside Slurm's configuration
 * @param resumeEvents the file in which ParallelCluster notes machines that failed to start
 */
public record SlurmPaths(String bin, Optional<String> slurmConf, Optional<String> state, String resumeEvents) {
    /** They become part of a script. */
    public SlurmPaths {
        Stream.of(Stream.of(bin, resumeEvents), slurmConf.stream(), state.stream())
                .flatMap(paths -> paths)
                .filter(path -> !path.matches("(/[\\w.-]+)+"))
                .findFirst()
                .ifPresent(path -> {
                    throw new IllegalArgumentException(
                            "slurm, state and resumeEvents must be plain absolute paths, such as /opt/slurm, and "
                                    + Text.quote(path) + " is not");
                });
    }

    /** As words for the shell's {@code export}. */
    String variables() {
        return "PATH='" + bin + ":/usr/sbin:/usr/bin:/sbin:/bin' HPCBUDGET_RESUME_EVENTS='" + resumeEvents + "'"
                + slurmConf.map(file -> " SLURM_CONF='" + file + "'").orElse("")
                + state.map(folder -> " HPCBUDGET_STATE='" + folder + "'").orElse("");
    }
}
