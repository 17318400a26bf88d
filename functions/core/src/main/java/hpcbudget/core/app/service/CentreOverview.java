package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the people who run the site should look at, after a cycle. */
public record CentreOverview(CycleStatus status) {
    /**
     * Money that its group's recent pace would leave over.
     *
     * @param fund empty for a paced budget
     */
    public record Unused(GroupName group, String fund, LocalDate lastDay, Money left, Money unused) {}

    public record Cluster(String name, boolean reached, String state) {}

    public static CentreOverview of(Site site, Actor actor) {
        actor.requireFinance("see the whole centre");
        return new CentreOverview(site.read().cycles().lastCycle());
    }

    /** A site that does not list its clusters has one, if the last cycle read a queue. */
    public List<Cluster> clusters() {
        if (status.clusters().isEmpty()) {
            return !status.queues().known() ? List.of() : List.of(new Cluster("The site's cluster", true, "answering"));
        }
        return status.clusters().stream()
                .map(cluster -> new Cluster(
                        cluster.name(),
                        cluster.state() != ClusterStatus.State.UNREACHABLE,
                        cluster.state().toString()))
                .toList();
    }

    /** The worst first. */
    public List<GroupStatus> needingAttention() {
        return status.groups().stream()
                .filter(group -> group.summary()
                        .filter(summary -> summary.needsAttention()
                                || !group.current()
                                || !group.caveat().isEmpty())
                        .isPresent())
                .sorted(comparing(group -> group.requireSummary().standing()))
                .toList();
    }

    /** What lapses soonest first. */
    public List<Unused> unused() {
        return status.groups().stream()
                .flatMap(group ->
                        group.under(FundsStatus.class).map(this::ofFunds).orElseGet(() -> ofPacedBudget(group)))
                .filter(each -> each.unused().micros() > 0)
                .sorted(comparing(Unused::lastDay))
                .toList();
    }

    private Stream<Unused> ofPacedBudget(GroupStatus group) {
        return group
                .summary()
                .map(GroupSummary::position)
                .filter(position -> position.inDollars()
                        && group.group().policy() == PolicyType.PACED
                        && position.period().contains(status.today()))
                .map(position -> new Unused(
                        group.group().name(),
                        "",
                        position.period().last(),
                        new Money(position.left()),
                        new Money(position.unused(status.today()))))
                .stream();
    }

    /** Funds pay in their order, so each gets what the pace leaves after those before it. */
    private Stream<Unused> ofFunds(FundsStatus funds) {
        List<Unused> unused = new ArrayList<>();
        Money earlier = Money.ZERO;
        for (FundBalance fund : funds.open()) {
            Money used = funds.weeklyPace()
                    .scaled(new DateRange(status.today(), fund.days().last()).length(), 7)
                    .minus(earlier)
                    .atLeast(Money.ZERO)
                    .atMost(fund.balance());
            unused.add(new Unused(
                    funds.group(),
                    fund.name(),
                    fund.days().last(),
                    fund.balance(),
                    fund.balance().minus(used).atMost(fund.lapsing())));
            earlier = earlier.plus(used);
        }
        return unused.stream();
    }
}
