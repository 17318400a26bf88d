package hpcbudget.cli.command.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.RefundPricer;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobSearch;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreReader;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "refund",
        description =
                "Give back what a job was charged, or every job that ran during an outage. Only finished attempts count, each once.",
        footer =
                "%nExample: hpcbudget refund --from 2025-03-04T10:00:00Z --to 2025-03-04T12:00:00Z --reason \"file system down\"")
public final class RefundCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "JOBID", description = "A job, an array or one of its tasks.")
    private @Nullable String job;

    @Option(
            names = "--from",
            paramLabel = "INSTANT",
            description = "The outage's start. With a job, which use of a reused id is meant.")
    private @Nullable Instant from;

    @Option(names = "--to", paramLabel = "INSTANT", description = "The outage's end.")
    private @Nullable Instant to;

    @Mixin
    private EntryOptions options = new EntryOptions();

    private final GlobalOptions common;

    public RefundCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public Integer call() {
        if ((from == null) != (to == null) || (job == null && from == null) || (from != null && from.isAfter(to))) {
            throw new BadInputException("name a job, or an outage with --from and a later --to");
        }
        return options.enter(common, (books, status, site) -> {
            Store store = site.store();
            Map<String, GroupStatus> byAccount = status.groups().stream()
                    .collect(toMap(group -> group.group().account().name(), group -> group));
            String what = (job == null ? "jobs" : "job " + job) + (from == null ? "" : " from " + from + " to " + to);
            List<ChargedJob> jobs = find(store, status);
            Function<String, Optional<AvailableBalance>> fundsOf =
                    account -> Optional.ofNullable(byAccount.get(account)).flatMap(options::funds);
            if (jobs.stream()
                    .noneMatch(each -> each.attempt().finished()
                            && each.total().priced()
                            && fundsOf.apply(each.payer()).isPresent())) {
                throw new BadInputException("the record has no finished, priced " + what
                        + " of a group with a balance; if it has only just ended, run hpcbudget run first");
            }
            return books.refund(what, jobs, fundsOf, new RefundPricer(site.settings(), store, status.today())::worth);
        });
    }

    private List<ChargedJob> find(StoreReader store, CycleStatus status) {
        if (job == null) {
            return JobSearch.during(store, requireNonNull(from), requireNonNull(to));
        }
        LocalDate first = status.groups().stream()
                .flatMap(group -> group.funds().stream())
                .map(funds -> funds.days().first())
                .reduce(status.today(), DateRange::earlier);
        return JobSearch.byId(
                store,
                job,
                from == null || to == null
                        ? new DateRange(first, status.today())
                        : new DateRange(DateRange.dayOf(from), DateRange.dayOf(to)));
    }
}
