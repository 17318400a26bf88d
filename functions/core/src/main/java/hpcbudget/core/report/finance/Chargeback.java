package hpcbudget.core.report.finance;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.fund.FundRow;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A month's bill in whole cents. The lines of the month itself add up to the account's total; those of earlier months
 * are adjustments, for what has changed since they were closed.
 *
 * @param closed who closed it and when, or empty
 * @param daysWithoutCost nothing if the bill is complete, or the month was closed before that was looked at
 */
public record Chargeback(
        YearMonth month,
        String basis,
        boolean estimated,
        String closed,
        Money accountTotal,
        List<Line> lines,
        Invoice invoice,
        @Nullable DaysWithoutCost daysWithoutCost) {

    public enum Kind {
        GROUP,
        /** Cost that a group has been given back. */
        REFUND,
        /** Cost that leaves one code or arrives at another. */
        MOVE,
        /** The other side of the refunds: AWS bills that cost all the same, so the centre bears it. */
        REFUNDS_ABSORBED,
        IDLE,
        OVERHEAD,
        UNATTRIBUTED,
        OTHER_SERVICES,
        CREDITS,
        TAX,
        ROUNDING,
        /** A group's use of clusters that have no bill, at their own prices. It is no part of the account's total. */
        ON_PREMISES
    }

    /**
     * Only a group's line has names.
     *
     * @param costCentre the code of the fund or budget that paid, or {@link FundRow#UNFUNDED}
     * @param user empty where no job record says whose the cost was
     */
    public record Line(YearMonth month, Kind kind, String costCentre, String group, String user, Money amount) {
        /** One that is no group's. */
        public static Line of(YearMonth month, Kind kind, Money amount) {
            return new Line(month, kind, "", "", "", amount);
        }

        public boolean ofGroup() {
            return !group.isEmpty();
        }

        public boolean unfunded() {
            return costCentre.equals(FundRow.UNFUNDED);
        }

        public Line chargedTo(GroupName other) {
            return new Line(month, kind, costCentre, other.toString(), user, amount);
        }

        public Line costing(Money other) {
            return new Line(month, kind, costCentre, group, user, other);
        }
    }

    /**
     * What ties the month to AWS's invoice. An amount that is not known is left out.
     *
     * @param accounts the AWS accounts that were billed
     * @param support the part of the other services that is for a support plan
     * @param amortization what was invoiced beyond the account's total, which spreads advance payments over their term
     * @param amount the invoice's own, as someone entered it
     */
    public record Invoice(
            List<String> accounts,
            @Nullable Money support,
            @Nullable Money amortization,
            @Nullable Money amount) {
        public static final Invoice UNKNOWN = new Invoice(List.of(), null, null, null);
    }

    /** Where there is no record of jobs, they may simply have been quiet. */
    public record DaysWithoutCost(List<LocalDate> days, boolean hadJobs) {
        @Override
        public String toString() {
            return Text.count(days.size(), "day")
                    + (hadJobs ? " had jobs and no cost: " : " had no cost: ")
                    + Text.list(days);
        }
    }

    public boolean isClosed() {
        return !closed.isEmpty();
    }

    /** In one word. */
    public String state() {
        return isClosed() ? "closed" : estimated ? "estimated" : "open";
    }

    public Money sum(Predicate<Line> which) {
        return Money.sum(lines.stream().filter(which).map(Line::amount));
    }

    /** What this month's own lines charge for clusters that have no bill. */
    public Money onPremises() {
        return sum(line -> line.kind() == Kind.ON_PREMISES && line.month().equals(month));
    }

    public Chargeback withInvoice(Money amount) {
        return new Chargeback(
                month,
                basis,
                estimated,
                closed,
                accountTotal,
                lines,
                new Invoice(invoice.accounts(), invoice.support(), invoice.amortization(), amount),
                daysWithoutCost);
    }

    /** The reason may be empty, unless a day with jobs has no cost. */
    public Chargeback closedBy(String by, LocalDate day, String reason) {
        if (estimated
                && day.isAfter(month.atEndOfMonth())
                && lines.stream().noneMatch(line -> line.month().equals(month))) {
            throw new BadInputException(
                    "no cost is on record for " + month + "; check the month, or add its days to the bill");
        }
        if (estimated) {
            throw new BadInputException(
                    month
                            + " is still an estimate, which AWS may change; close it once its bill is final, early in the next month, or once the cost file reaches its last day");
        }
        if (daysWithoutCost != null && daysWithoutCost.hadJobs() && reason.isEmpty()) {
            throw new BadInputException(
                    "in " + month + ", " + daysWithoutCost + "; complete the bill, or say why with --reason");
        }
        return new Chargeback(
                month,
                basis,
                false,
                "by " + by + " on " + day + (reason.isEmpty() ? "" : ": " + reason),
                accountTotal,
                lines,
                invoice,
                daysWithoutCost);
    }
}
