package hpcbudget.core.report.finance;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The steps from what a month charges to what AWS invoices for it. Each total is the one before it and the steps between them. */
public record Bridge(List<Step> steps) {
    public enum Kind {
        CHARGED("Charged to codes"),
        UNFUNDED("Unfunded"),
        ADJUSTMENTS("Less adjustments for closed months"),
        ON_PREMISES("Less clusters on the premises"),
        REFUNDS_ABSORBED("Refunds that the centre bears"),
        IDLE("Idle machines"),
        OVERHEAD("Head and login nodes"),
        UNATTRIBUTED("Unattributed"),
        OTHER_SERVICES("Other services"),
        SUPPORT("Support"),
        CREDITS("Credits"),
        TAX("Tax"),
        ROUNDING("Rounding"),
        ACCOUNT_TOTAL("The account's total"),
        AMORTIZATION("Amortization"),
        EXPECTED_INVOICE("Expected invoice"),
        UNEXPLAINED("Unexplained"),
        INVOICE("Invoice");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public boolean isTotal() {
            return this == CHARGED || this == ACCOUNT_TOTAL || this == EXPECTED_INVOICE || this == INVOICE;
        }
    }

    public record Step(Kind kind, Money amount) {}

    /** A step of nothing is left out, except that an invoice always has its unexplained rest. */
    public static Bridge of(Chargeback month) {
        Chargeback.Invoice invoice = month.invoice();
        Subtotals subtotals = Subtotals.of(month);
        Function<Chargeback.Kind, Money> own =
                kind -> month.sum(line -> line.kind() == kind && line.month().equals(month.month()));
        Money support = requireNonNullElse(invoice.support(), Money.ZERO);
        List<Step> steps = new ArrayList<>(List.of(
                new Step(Kind.CHARGED, subtotals.charged()),
                new Step(Kind.UNFUNDED, subtotals.unfunded()),
                new Step(
                        Kind.ADJUSTMENTS,
                        month.sum(line -> line.ofGroup() && !line.month().equals(month.month()))
                                .times(-1)),
                new Step(Kind.ON_PREMISES, month.onPremises().times(-1)),
                new Step(Kind.REFUNDS_ABSORBED, own.apply(Chargeback.Kind.REFUNDS_ABSORBED)),
                new Step(Kind.IDLE, own.apply(Chargeback.Kind.IDLE)),
                new Step(Kind.OVERHEAD, own.apply(Chargeback.Kind.OVERHEAD)),
                new Step(Kind.UNATTRIBUTED, own.apply(Chargeback.Kind.UNATTRIBUTED)),
                new Step(
                        Kind.OTHER_SERVICES,
                        own.apply(Chargeback.Kind.OTHER_SERVICES).minus(support)),
                new Step(Kind.SUPPORT, support),
                new Step(Kind.CREDITS, own.apply(Chargeback.Kind.CREDITS)),
                new Step(Kind.TAX, own.apply(Chargeback.Kind.TAX)),
                new Step(Kind.ROUNDING, own.apply(Chargeback.Kind.ROUNDING)),
                new Step(Kind.ACCOUNT_TOTAL, month.accountTotal())));
        Money expected = month.accountTotal().plus(requireNonNullElse(invoice.amortization(), Money.ZERO));
        if (invoice.amortization() != null) {
            steps.add(new Step(Kind.AMORTIZATION, invoice.amortization()));
            steps.add(new Step(Kind.EXPECTED_INVOICE, expected));
        }
        steps.removeIf(step -> step.amount().isZero() && !step.kind().isTotal());
        if (invoice.amount() != null) {
            steps.add(new Step(Kind.UNEXPLAINED, invoice.amount().minus(expected)));
            steps.add(new Step(Kind.INVOICE, invoice.amount()));
        }
        return new Bridge(steps);
    }
}
