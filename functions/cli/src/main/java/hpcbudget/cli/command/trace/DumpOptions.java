package hpcbudget.cli.command.trace;

import static java.time.ZoneOffset.UTC;

import hpcbudget.cli.terminal.CommandFiles;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.slurm.sacct.Column;
import hpcbudget.slurm.sacct.Sacct;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read an {@code sacct} dump that is named on the command line. */
public final class DumpOptions {
    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "The columns of a dump that has no header.")
    private List<String> columns = List.of();

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of the dump's times. Default: usage.timeZone, or UTC.")
    private @Nullable ZoneId zone;

    public Sacct reader(Path file, Configuration configuration, Set<Column> needed) {
        return new Sacct(
                CommandFiles.nameOf(file),
                columns,
                zone != null
                        ? zone
                        : configuration
                                .adapters()
                                .dump()
                                .map(AdapterConfig.Dump::zone)
                                .orElse(UTC),
                configuration.settings().pricing().rates(),
                needed);
    }
}
