package hpcbudget.cli.embedded;

import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.input.GunzipStream;
import hpcbudget.formats.input.InputFile;
import hpcbudget.slurm.sacct.Column;
import hpcbudget.slurm.sacct.Sacct;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A file of {@code sacct} output as the record of jobs. It is read at once, so that a bad one stops a run before it writes. */
public final class DumpFile implements JobSource {
    private final List<JobAttempt> jobs = new ArrayList<>();

    private final ZoneId zone;

    public DumpFile(Path path, AdapterConfig.Dump dump, List<NodeType> rates) {
        this.zone = dump.zone();
        Set<Column> needed = EnumSet.of(Column.START);
        needed.addAll(Sacct.neededFor(rates));
        try (InputStream in = Files.newInputStream(path)) {
            new Sacct(dump.file(), dump.columns(), dump.zone(), needed)
                    .read(GunzipStream.of(dump.file(), in), (job, line) -> jobs.add(job));
        } catch (IOException e) {
            throw InputFile.unreadable(path, dump.file(), e);
        }
    }

    @Override
    public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to) {
        return Optional.of(jobs);
    }

    @Override
    public boolean isDump() {
        return true;
    }

    @Override
    public Optional<ZoneId> zone() {
        return Optional.of(zone);
    }
}
