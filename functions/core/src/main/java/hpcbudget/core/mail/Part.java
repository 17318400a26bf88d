package hpcbudget.core.mail;

import hpcbudget.core.value.Money;
import java.util.List;

/**
 * One section of a letter. It is shown in the order of its components, and any of them may be empty.
 *
 * @param alarming whether it needs the reader's attention
 * @param code text to be copied exactly
 */
public record Part(
        String heading,
        boolean alarming,
        String lead,
        List<Figure> figures,
        List<Bar> bars,
        List<String> notes,
        String code) {
    /** A labelled value. */
    public record Figure(String label, String value) {}

    /** Spend against a budget. */
    public record Bar(String label, Money spent, Money budget) {}

    public static Part of(String heading, boolean alarming, String lead) {
        return new Part(heading, alarming, lead, List.of(), List.of(), List.of(), "");
    }

    public Part withFigures(List<Figure> others) {
        return new Part(heading, alarming, lead, others, bars, notes, code);
    }

    public Part withBars(List<Bar> others) {
        return new Part(heading, alarming, lead, figures, others, notes, code);
    }

    public Part withNotes(List<String> others) {
        return new Part(heading, alarming, lead, figures, bars, others, code);
    }

    public Part withCode(String other) {
        return new Part(heading, alarming, lead, figures, bars, notes, other);
    }
}
