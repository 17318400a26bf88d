package hpcbudget.core.report.mail;

import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import java.util.List;

/**
 * One section of a letter. It is shown in the order of its components, and any of them may be empty.
 *
 * @param alarming whether it needs the reader's attention
 * @param code text to be copied exactly
 */
public record EmailSection(
        String heading,
        boolean alarming,
        String lead,
        List<LabelledValue> figures,
        List<Bar> bars,
        List<String> notes,
        String code) {

    /** Spend against a budget. */
    public record Bar(String label, Money spent, Money budget) {}

    public static EmailSection of(String heading, boolean alarming, String lead) {
        return new EmailSection(heading, alarming, lead, List.of(), List.of(), List.of(), "");
    }

    public EmailSection withFigures(List<LabelledValue> others) {
        return new EmailSection(heading, alarming, lead, others, bars, notes, code);
    }

    public EmailSection withBars(List<Bar> others) {
        return new EmailSection(heading, alarming, lead, figures, others, notes, code);
    }

    public EmailSection withNotes(List<String> others) {
        return new EmailSection(heading, alarming, lead, figures, bars, others, code);
    }

    public EmailSection withCode(String other) {
        return new EmailSection(heading, alarming, lead, figures, bars, notes, other);
    }
}
