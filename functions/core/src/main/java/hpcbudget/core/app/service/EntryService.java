package hpcbudget.core.app.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobSearch;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes entries in the ledger. Balances come from a dry run, so they are as fresh as the sources. A real cycle then applies the entry. */
public record EntryService(Site site, Actor actor) {
    /**
     * What every entry takes.
     *
     * @param id the same one again is a retry
     * @param unit which balance is meant, for a group that has two
     */
    public record Request(String id, Reason reason, Optional<BalanceUnit> unit, Optional<Instant> at, boolean dryRun) {
        public Request {
            if (!id.matches("[\\w.:@/-]{1,100}")) {
                throw new BadInputException("--id: use up to 100 letters, digits and . : @ / - _");
            }
        }
    }

    /** The receipt is nothing if there was nothing to enter. */
    public record Result(Optional<LedgerService.Receipt> receipt, AppliedChange applied) {}

    public EntryService {
        actor.requireAdministrator("make entries");
    }

    public Result adjust(Request request, String group, long micros) {
        return enter(request, (ledger, status) -> Optional.of(ledger.adjust(balance(request, status, group), micros)));
    }

    /** Adds dollars to one fund, which has to be open. */
    public Result adjust(Request request, String group, String fund, long micros) {
        if (request.unit().equals(Optional.of(BalanceUnit.UNITS))) {
            throw new BadInputException("a fund is in dollars; leave out --unit");
        }
        Request inDollars = new Request(
                request.id(), request.reason(), Optional.of(BalanceUnit.USD), request.at(), request.dryRun());
        return enter(inDollars, (ledger, status) -> {
            String name = openFund(actor.find(status, group), fund);
            return Optional.of(ledger.adjust(balance(inDollars, status, group), name, micros));
        });
    }

    public Result transfer(Request request, String from, String to, long micros) {
        return enter(
                request,
                (ledger, status) -> Optional.of(
                        ledger.transfer(balance(request, status, from), balance(request, status, to), micros)));
    }

    /** Refunds a job, or every job that ran between two times. With a job, the times say which use of a reused id is meant. */
    public Result refund(Request request, @Nullable String job, @Nullable Instant from, @Nullable Instant to) {
        return enter(request, (ledger, status) -> {
            Repositories store = site.read();
            Map<String, GroupStatus> byAccount = status.groups().stream()
                    .collect(toMap(group -> group.group().account().name(), group -> group));
            ClusterChoice clusters = ClusterChoice.of(site, store);
            String what = (job == null ? "jobs" : "job " + job)
                    + clusters.name().map(name -> " on " + name).orElse("")
                    + (from == null ? "" : " from " + from + " to " + to);
            DateRange days = from == null || to == null
                    ? daysWithBalances(status)
                    : new DateRange(DateRange.dayOf(from), DateRange.dayOf(to));
            List<ChargedJob> jobs = job == null
                    ? JobSearch.during(store.jobs(), requireNonNull(from), requireNonNull(to)).stream()
                            .filter(clusters::includes)
                            .toList()
                    : clusters.only(job, JobSearch.byId(store.jobs(), job, days));
            Function<String, Optional<AvailableBalance>> balanceOf =
                    account -> Optional.ofNullable(byAccount.get(account))
                            .flatMap(group -> balance(request, group).or(() -> endedFunds(request, group)));
            requireRefundable(what, jobs, balanceOf);
            return ledger.refund(what, jobs, balanceOf, new RefundPricer(site.settings(), store, status)::worth);
        });
    }

    private static void requireRefundable(
            String what, List<ChargedJob> jobs, Function<String, Optional<AvailableBalance>> balanceOf) {
        List<ChargedJob> finished = jobs.stream()
                .filter(each -> each.attempt().finished() && each.total().priced())
                .toList();
        if (finished.isEmpty()) {
            throw new BadInputException("the record has no finished, priced " + what
                    + " of a group with a balance; if it has only just ended, run hpcbudget run first");
        }
        if (finished.stream().allMatch(each -> balanceOf.apply(each.payer()).isEmpty())) {
            throw new BadInputException(
                    "there is no balance to refund " + what
                            + " to; only an allocation, a paced budget or funds have one. To make up for it in a weekly budget, use boost");
        }
    }

    private Result enter(
            Request request, BiFunction<LedgerService, CycleStatus, Optional<LedgerService.Receipt>> entry) {
        CycleStatus status = site.run(request.at(), true);
        return enter(site, actor, request, status.at(), (ledger, store) -> entry.apply(ledger, status));
    }

    /** Makes an entry of that time under the lease, and then runs a cycle if the entry is new. */
    static Result enter(
            Site site,
            Actor actor,
            Request request,
            Instant at,
            BiFunction<LedgerService, Repositories, Optional<LedgerService.Receipt>> entry) {
        LedgerService.EntryOrigin origin = new LedgerService.EntryOrigin(
                request.id(), at, actor.name(), request.reason().text());
        Optional<LedgerService.Receipt> receipt;
        try (Repositories store = request.dryRun() ? site.read() : site.lease()) {
            receipt = entry.apply(new LedgerService(store.entries(), origin), store);
        }
        boolean recorded =
                !request.dryRun() && receipt.filter(LedgerService.Receipt::made).isPresent();
        return new Result(receipt, recorded ? AppliedChange.byCycle(site, request.at()) : AppliedChange.NOT_NEEDED);
    }

    private static String openFund(GroupStatus group, String typed) {
        List<String> open = group.under(FundsStatus.class).stream()
                .flatMap(funds -> funds.open().stream())
                .map(FundBalance::name)
                .toList();
        return open.stream()
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        group.group().name() + " has no fund " + Text.quote(typed) + " that is open today; "
                                + (open.isEmpty() ? "edit the sheet of funds" : "it has " + Text.list(open))));
    }

    /** A refund goes to the fund that paid, even if no fund is open any more. */
    private static Optional<AvailableBalance> endedFunds(Request request, GroupStatus group) {
        return group.under(FundsStatus.class)
                .filter(funds -> request.unit().orElse(BalanceUnit.USD) == BalanceUnit.USD)
                .map(funds -> funds.balance(group.group().account()));
    }

    private static DateRange daysWithBalances(CycleStatus status) {
        return new DateRange(
                status.groups().stream()
                        .flatMap(group -> Stream.concat(
                                group.balances().stream().map(AvailableBalance::days),
                                group.under(FundsStatus.class).map(FundsStatus::days).stream()))
                        .map(DateRange::first)
                        .reduce(status.today(), DateRange::earlier),
                status.today());
    }

    private AvailableBalance balance(Request request, CycleStatus status, String name) {
        GroupStatus group = actor.find(status, name);
        if (!group.current()) {
            throw new UnavailableException("The balance of " + group.group().name()
                    + " cannot be worked out just now; hpcbudget run says why.");
        }
        return balance(request, group)
                .orElseThrow(
                        () -> new BadInputException(
                                group.group().name() + " has no balance"
                                        + request.unit()
                                                .map(unit -> " in " + Text.word(unit))
                                                .orElse("")
                                        + " today; entries need a running allocation or paced budget. To change a weekly budget, edit the budget sheet"));
    }

    private static Optional<AvailableBalance> balance(Request request, GroupStatus group) {
        List<AvailableBalance> balances = group.balances().stream()
                .filter(each -> request.unit().orElse(each.unit()) == each.unit())
                .toList();
        if (balances.size() > 1) {
            throw new BadInputException(group.group().name()
                    + " has both an allocation and a paced budget; say which with --unit units or --unit usd");
        }
        return balances.stream().findFirst();
    }
}
