package hpcbudget.cli.replay;

import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.finance.Waits;
import hpcbudget.formats.api.ReplayJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * What became of each group under one policy.
 *
 * @param unprotected whether the policy said that it could not stop a move to dearer nodes
 */
public record Outcome(ReplayPolicy policy, List<OfGroup> groups, boolean unprotected) {
    private static final int TOLERATED_PERCENT = 101;
    private static final int STARVED_PERCENT = 50;

    record OfGroup(Scenario.Member member, List<Money> weeklySpend, String limit, SimulatedAccount account) {
        long budget() {
            return member.weeklyBudget().times(weeklySpend.size()).micros();
        }

        long spend() {
            return weeklySpend.stream().mapToLong(Money::micros).sum();
        }

        long usable() {
            return Math.min(member.demand().micros(), budget());
        }

        boolean over() {
            return spend() > ExactMath.scale(budget(), TOLERATED_PERCENT, 100);
        }

        BigDecimal weeksAhead() {
            long ahead = 0;
            long most = 0;
            for (Money week : weeklySpend) {
                ahead += week.minus(member.weeklyBudget()).micros();
                most = Math.max(most, ahead);
            }
            return ratio(most, member.weeklyBudget().micros());
        }

        SpendReport.Line line() {
            String concern = over()
                    ? "Over budget by " + new Money(spend() - budget())
                    : spend() < ExactMath.scale(usable(), STARVED_PERCENT, 100)
                            ? "Could use only " + ExactMath.scale(spend(), 100, usable())
                                    + "% of what it had and wanted"
                            : "";
            return new SpendReport.Line(
                    member.label(),
                    Collections.nCopies(weeklySpend.size(), member.weeklyBudget()),
                    weeklySpend,
                    limit,
                    Waits.of(account.waits()),
                    concern,
                    false,
                    Optional.empty());
        }
    }

    public ReplayJson.Figures figures() {
        long usable = sum(OfGroup::usable);
        Waits waits = Waits.of(
                        groups.stream().flatMapToLong(group -> group.account().waits()))
                .orElse(new Waits(BigDecimal.ZERO, BigDecimal.ZERO));
        return new ReplayJson.Figures(
                Text.word(policy),
                groups.size(),
                groups.stream().filter(OfGroup::over).count(),
                ratio(sum(group -> Math.min(group.spend(), group.budget())), usable),
                ratio(sum(group -> Math.max(0, group.spend() - group.budget())), usable),
                most(group -> ratio(Math.max(0, group.spend() - group.budget()), group.budget())),
                ratio(
                        sum(group -> group.account().waits().count()),
                        sum(group -> group.member().jobs().size())),
                most(OfGroup::weeksAhead),
                waits.p50Hours(),
                waits.p90Hours(),
                unprotected);
    }

    public SpendReport.Run run() {
        return new SpendReport.Run(
                Text.word(policy),
                figures().labelled(),
                groups.stream().map(OfGroup::line).toList());
    }

    private long sum(ToLongFunction<OfGroup> amount) {
        return groups.stream().mapToLong(amount).sum();
    }

    private BigDecimal most(Function<OfGroup, BigDecimal> figure) {
        return groups.stream().map(figure).reduce(BigDecimal.ZERO, BigDecimal::max);
    }

    private static BigDecimal ratio(long part, long whole) {
        return whole == 0
                ? BigDecimal.ZERO
                : BigDecimal.valueOf(part).divide(BigDecimal.valueOf(whole), 4, RoundingMode.HALF_UP);
    }
}
