package hpcbudget.core.app.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.job.JobSearch;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Charges cost to another of its group's funds. It goes by the last cycle's figures, and a cycle then applies the entry. */
public record MoveService(Site site, Actor actor) {
    /** Moves what a finished job cost on each day that it ran. */
    public EntryService.Result job(EntryService.Request request, String job, String to) {
        return enter(request, (ledger, store) -> {
            CycleStatus status = store.cycles().lastCycle();
            Map<String, GroupStatus> byAccount = status.groups().stream()
                    .filter(group -> actor.sees(group.group().name())
                            && group.under(FundsStatus.class).isPresent())
                    .collect(toMap(group -> group.group().account().name(), group -> group));
            List<ChargedJob> attempts = attempts(job, byAccount.keySet(), store, status.today());
            GroupStatus group = requireNonNull(byAccount.get(attempts.get(0).payer()));
            GroupName name = group.group().name();
            actor.requireOwner(name, "move its cost");
            FundsStatus funds = group.under(FundsStatus.class).orElseThrow();
            List<ChargedJob> moved = attempts.stream()
                    .filter(each -> each.payer().equals(group.group().account().name()))
                    .toList();
            LedgerEntry.Move move = new LedgerEntry.Move(
                    "",
                    fund(funds, to),
                    moved.stream().map(each -> each.attempt().key()).toList());
            JobCosts prices = JobCostService.costs(site.settings(), store, status);
            List<LedgerEntry.Cost> costs =
                    moved.stream().flatMap(each -> costs(name, each, prices)).toList();
            return ledger.move(
                    "move job " + job
                            + site.cluster().map(cluster -> " on " + cluster).orElse("") + " to " + move.to(),
                    name,
                    move,
                    costs,
                    entry -> {
                        requireCostKnown(job, moved);
                        check(store, status, group).ofJob(entry, "job " + job);
                    });
        });
    }

    /** Moves an amount that a fund, or no fund, has paid. The group is needed only where several have funds of those names. */
    public EntryService.Result amount(
            EntryService.Request request,
            Optional<String> groupName,
            String from,
            String to,
            Money amount,
            LocalDate on) {
        return enter(request, (ledger, store) -> {
            CycleStatus status = store.cycles().lastCycle();
            GroupStatus group =
                    groupName.map(name -> actor.find(status, name)).orElseGet(() -> holder(status, from, to));
            GroupName name = group.group().name();
            actor.requireOwner(name, "move its cost");
            FundsStatus funds = group.under(FundsStatus.class)
                    .orElseThrow(() -> new BadInputException(
                            name + " has no funds; add them to the sheet of funds, and run hpcbudget run"));
            LedgerEntry.Move move = new LedgerEntry.Move(
                    from.equalsIgnoreCase(FundRow.UNFUNDED) ? FundRow.UNFUNDED : fund(funds, from),
                    fund(funds, to),
                    List.of());
            if (move.from().equals(move.to()) || amount.micros() <= 0) {
                throw new BadInputException("a move needs two different funds, and an amount above 0");
            }
            if (on.isAfter(status.today())) {
                throw new BadInputException(
                        "--on: " + on + " is after the last cycle; give " + status.today() + " or an earlier day");
            }
            return ledger.move(
                    "move " + amount + " from " + move.from() + " to " + move.to() + " on " + on,
                    name,
                    move,
                    List.of(new LedgerEntry.Cost(name, on, JobOwner.NOBODY, amount)),
                    entry -> check(store, status, group).ofAmount(entry));
        });
    }

    /** At least one, each paid for by one of those accounts. */
    private List<ChargedJob> attempts(String job, Set<String> payers, Repositories store, LocalDate today) {
        List<ChargedJob> found = JobSearch.byId(
                        store.jobs(), job, site.settings().horizon(today))
                .stream()
                .filter(each -> payers.contains(each.payer()))
                .toList();
        List<ChargedJob> attempts = ClusterChoice.of(site, store).only(job, found);
        if (attempts.isEmpty()) {
            throw new BadInputException("the record has no job " + Text.oneLine(job)
                    + " of a group with funds; if it has only just ended, run hpcbudget run first");
        }
        return attempts;
    }

    private static void requireCostKnown(String job, List<ChargedJob> attempts) {
        if (!attempts.stream()
                .allMatch(each -> each.attempt().finished() && each.total().priced())) {
            throw new BadInputException(
                    "job " + job + " has not finished, or has no rate yet; move it once its cost is known");
        }
    }

    /** In whole cents for each day. */
    private static Stream<LedgerEntry.Cost> costs(GroupName group, ChargedJob job, JobCosts prices) {
        return job.lines().stream()
                .map(UsageLine::day)
                .distinct()
                .map(day -> new LedgerEntry.Cost(
                        group,
                        day,
                        JobOwner.of(job.attempt()),
                        prices.of(job, new DateRange(day, day)).usd().rounded()));
    }

    private EntryService.Result enter(
            EntryService.Request request, BiFunction<LedgerService, Repositories, LedgerService.Receipt> move) {
        return EntryService.enter(site, actor, request, site.now(request.at()), move.andThen(Optional::of));
    }

    private MoveCheck check(Repositories store, CycleStatus status, GroupStatus group) {
        return new MoveCheck(
                new FundLedgers(site.settings(), store, status.today(), status.today()), group, status.today());
    }

    private GroupStatus holder(CycleStatus status, String from, String to) {
        List<GroupStatus> holders = status.groups().stream()
                .filter(group -> actor.sees(group.group().name())
                        && group.under(FundsStatus.class)
                                .filter(funds -> funds.fund(to).isPresent()
                                        && (from.equalsIgnoreCase(FundRow.UNFUNDED)
                                                || funds.fund(from).isPresent()))
                                .isPresent())
                .toList();
        if (holders.size() != 1) {
            throw new BadInputException(
                    holders.isEmpty()
                            ? "no group has both " + Text.quote(from) + " and " + Text.quote(to)
                                    + ", and cost moves only within a group; hpcbudget funds lists them"
                            : Text.list(holders.stream()
                                            .map(group -> group.group().name())
                                            .toList()) + " all have those funds; say which with --group");
        }
        return holders.get(0);
    }

    private static String fund(FundsStatus funds, String name) {
        return funds.fund(name)
                .map(FundBalance::name)
                .orElseThrow(() -> new BadInputException(funds.group() + " has no fund " + Text.quote(name)
                        + "; it has "
                        + Text.list(
                                funds.funds().stream().map(FundBalance::name).toList())));
    }
}
