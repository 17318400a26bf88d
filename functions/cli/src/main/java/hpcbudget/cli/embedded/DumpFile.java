package hpcbudget.cli.embedded;

import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.job.SetAsideJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.input.GunzipStream;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.TextDecoder;
import hpcbudget.slurm.sacct.Column;
import hpcbudget.slurm.sacct.Sacct;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A file of {@code sacct} output as the record of jobs. It is read at once, so that a bad one stops a run before it writes. */
public final class DumpFile implements JobSource {
    private final List<JobAttempt> jobs = new ArrayList<>();

    private final ZoneId zone;
    private final Sacct.Outcome outcome;

    public DumpFile(Path path, AdapterConfig.Dump dump, RateCard rates) {
        this.zone = dump.zone();

        try (InputStream in = Files.newInputStream(path)) {
            this.outcome = new Sacct(dump.file(), dump.columns(), dump.zone(), rates, Set.of(Column.START))
                    .read(TextDecoder.reader(GunzipStream.of(dump.file(), in)), (job, line) -> jobs.add(job));
        } catch (IOException e) {
            throw InputFile.unreadable(path, dump.file(), e);
        }
    }

    @Override
    public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to, Consumer<SetAsideJob> setAside) {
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

    @Override
    public boolean isBlank() {
        return outcome.blank();
    }

    @Override
    public List<Problem> warnings() {
        return outcome.warnings();
    }
}
