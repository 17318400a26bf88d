package hpcbudget.core.report.finance;

import hpcbudget.core.common.Money;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A month's charges in double entry. Each code is debited, and the centre's recovery code is credited with their sum. */
public record Journal(YearMonth month, boolean draft, List<Posting> postings, ChargebackRules rules) {
    /** A credit is negative. */
    public record Posting(String code, String group, String description, Money amount) {}

    /** A group with no code is debited under its name. */
    public static Journal of(Chargeback month, ChargebackRules rules) {
        Map<Posting, Money> sums = new LinkedHashMap<>();
        for (Chargeback.Line line : month.lines()) {
            if (line.ofGroup()) {
                String code = line.unfunded()
                        ? rules.unfundedCode()
                        : line.costCentre().isEmpty() ? line.group() : line.costCentre();
                sums.merge(
                        new Posting(code, line.group(), description(month, line), Money.ZERO),
                        line.amount(),
                        Money::plus);
            }
        }
        sums.put(
                new Posting(rules.recoveryCode(), "", "HPC cost recovered " + month.month(), Money.ZERO),
                month.sum(Chargeback.Line::ofGroup).times(-1));
        return new Journal(
                month.month(),
                !month.isClosed(),
                sums.entrySet().stream()
                        .filter(sum -> !sum.getValue().isZero())
                        .map(sum -> new Posting(
                                sum.getKey().code(),
                                sum.getKey().group(),
                                sum.getKey().description(),
                                sum.getValue()))
                        .toList(),
                rules);
    }

    public List<String> header() {
        return rules.columns().stream().map(ChargebackRules.Column::name).toList();
    }

    /** A cell is text or {@link Money}. */
    public List<List<Object>> rows() {
        return postings.stream()
                .map(posting -> rules.columns().stream()
                        .map(column -> column.value()
                                .map(value -> cell(posting, value))
                                .orElse(column.text()))
                        .toList())
                .toList();
    }

    private Object cell(Posting posting, ChargebackRules.Value value) {
        boolean debit = posting.amount().exceeds(Money.ZERO);
        return switch (value) {
            case DATE -> month.atEndOfMonth().format(DateTimeFormatter.ofPattern(rules.dateFormat(), Locale.US));
            case MONTH -> month.toString();
            case REFERENCE -> "HPC-" + month + (draft ? "-DRAFT" : "");
            case CODE -> posting.code();
            case GROUP -> posting.group();
            case DESCRIPTION -> posting.description();
            case DEBIT -> debit ? posting.amount() : "";
            case CREDIT -> debit ? "" : posting.amount().times(-1);
            case AMOUNT -> posting.amount();
        };
    }

    private static String description(Chargeback month, Chargeback.Line line) {
        return switch (line.kind()) {
                    case REFUND -> "HPC refund ";
                    case MOVE -> "HPC cost transfer ";
                    default -> line.month().equals(month.month()) ? "HPC use " : "HPC adjustment ";
                }
                + line.month();
    }
}
