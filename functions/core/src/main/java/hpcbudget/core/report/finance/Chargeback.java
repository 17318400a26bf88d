package hpcbudget.core.report.finance;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;

/**
 * A month's bill in whole cents. The lines of the month itself add up to the account's total; those of earlier months
 * are adjustments, for what AWS restated after they were closed.
 *
 * @param closed who closed it and when, or empty
 */
public record Chargeback(
        YearMonth month, String basis, boolean estimated, String closed, Money accountTotal, List<Line> lines) {

    public enum Kind {
        GROUP,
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

    /** Only a group's line has names. Its user is empty where no job record says whose the cost was. */
    public record Line(YearMonth month, Kind kind, String costCentre, String group, String user, Money amount) {}

    /** What this month's own lines charge for clusters that have no bill. */
    public Money onPremises() {
        return Money.sum(lines.stream()
                .filter(line -> line.kind() == Kind.ON_PREMISES && line.month().equals(month))
                .map(Line::amount));
    }

    public Chargeback closedBy(String by, LocalDate day) {
        if (estimated) {
            throw new BadInputException(
                    month
                            + " is still an estimate, which AWS may change; close it once its bill is final, early in the next month, or once the cost file reaches its last day");
        }
        return new Chargeback(month, basis, false, "by " + by + " on " + day, accountTotal, lines);
    }
}
