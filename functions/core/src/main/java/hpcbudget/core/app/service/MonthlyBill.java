package hpcbudget.core.app.service;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.report.finance.Chargeback;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One month's bill as it was read just now, divided among the groups of that month. */
record MonthlyBill(YearMonth month, DateRange days, List<CostLine> bill, AccountBill account, Spend spend) {
    /** The month's lines that are no group's, which with those of the groups add up to the account's total. */
    List<Chargeback.Line> beside(List<Chargeback.Line> ofGroups) {
        Map<Chargeback.Kind, Money> sums = new EnumMap<>(Chargeback.Kind.class);
        spend.unallocated(days).forEach(amount -> sums.merge(kindOf(amount.cause()), amount.cost(), Money::plus));
        sums.put(Chargeback.Kind.CREDITS, account.credits());
        sums.put(Chargeback.Kind.TAX, account.tax());
        sums.put(
                Chargeback.Kind.OTHER_SERVICES,
                bill.stream()
                        .map(CostLine::amount)
                        .reduce(account.total().minus(account.credits()).minus(account.tax()), Money::minus));
        List<Chargeback.Line> lines = new ArrayList<>();
        sums.forEach((kind, amount) -> lines.add(Chargeback.Line.of(month, kind, amount.rounded())));
        lines.add(Chargeback.Line.of(
                month,
                Chargeback.Kind.ROUNDING,
                Stream.concat(ofGroups.stream(), lines.stream())
                        .filter(line -> line.kind() != Chargeback.Kind.ON_PREMISES)
                        .map(Chargeback.Line::amount)
                        .reduce(account.total().rounded(), Money::minus)));
        return lines;
    }

    Chargeback.Invoice invoice(Optional<String> awsAccount) {
        AccountBill.Invoiced invoiced = account.invoiced();
        return invoiced == null
                ? new Chargeback.Invoice(awsAccount.stream().toList(), null, null, null)
                : new Chargeback.Invoice(
                        awsAccount.map(List::of).orElse(invoiced.accounts()),
                        invoiced.support().rounded(),
                        invoiced.total().rounded().minus(account.total().rounded()),
                        null);
    }

    /** Where no job at all is on record, any day may have had some. */
    Optional<Chargeback.DaysWithoutCost> daysWithoutCost(Set<LocalDate> withJobs) {
        Set<LocalDate> billed = bill.stream()
                .filter(line -> !line.amount().isZero())
                .map(CostLine::day)
                .collect(toSet());
        List<LocalDate> missing = days.days().stream()
                .filter(day -> !billed.contains(day) && (withJobs.isEmpty() || withJobs.contains(day)))
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Chargeback.DaysWithoutCost(missing, !withJobs.isEmpty()));
    }

    private static Chargeback.Kind kindOf(UnallocatedCost cause) {
        return switch (cause.kind()) {
            case IDLE -> Chargeback.Kind.IDLE;
            case OVERHEAD -> Chargeback.Kind.OVERHEAD;
            case UNTAGGED, UNKNOWN_GROUP, NO_JOBS -> Chargeback.Kind.UNATTRIBUTED;
        };
    }
}
