package hpcbudget.formats.mail;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Template;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.formats.page.Templates;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Lays a letter out. The HTML is one narrow column of tables with inline styles, which is what mail programs and phones agree on. */
public final class EmailLayout {
    record Page(String subject, List<Block> blocks) {}

    record Block(
            EmailSection part, String colour, List<Bar> bars, boolean hasFigures, boolean hasBars, boolean hasCode) {}

    /** The widths of its segments are percentages that add up to 100. */
    record Bar(String label, String amounts, List<Segment> segments, String text, boolean over) {}

    record Segment(long width, String colour) {}

    private static final String RED = "#b42318";
    private static final String BLUE = "#1d5fa8";
    private static final String GREY = "#d9dee5";
    private static final int TEXT_BAR_WIDTH = 20;

    private final Template html = Templates.html(EmailLayout.class, "letter.html");

    public String html(Email letter) {
        return html.execute(new Page(
                letter.subject(),
                letter.parts().stream().map(EmailLayout::block).toList()));
    }

    public String text(Email letter) {
        return letter.parts().stream().map(EmailLayout::text).collect(joining("\n\n", "", "\n\n-- \nhpcbudget\n"));
    }

    private static String text(EmailSection part) {
        List<String> blocks = List.of(
                part.heading() + "\n" + "-".repeat(Math.min(60, part.heading().length())) + "\n" + part.lead(),
                part.figures().stream()
                        .map(figure -> figure.label() + ": " + figure.value())
                        .collect(joining("\n")),
                bars(part).stream()
                        .map(bar -> String.format(
                                Locale.ROOT,
                                "%6s [%s] %s%s",
                                bar.label(),
                                bar.text(),
                                bar.amounts(),
                                bar.over() ? ", over" : ""))
                        .collect(joining("\n")),
                String.join("\n", part.notes()),
                part.code().indent(4).stripTrailing());
        return blocks.stream().filter(block -> !block.isEmpty()).collect(joining("\n\n"));
    }

    private static Block block(EmailSection part) {
        return new Block(
                part,
                part.alarming() ? RED : BLUE,
                bars(part),
                !part.figures().isEmpty(),
                !part.bars().isEmpty(),
                !part.code().isEmpty());
    }

    private static List<Bar> bars(EmailSection part) {
        long longest = part.bars().stream()
                .mapToLong(bar -> Math.max(bar.spent().micros(), bar.budget().micros()))
                .max()
                .orElse(0);
        return part.bars().stream().map(bar -> bar(bar, Math.max(1, longest))).toList();
    }

    private static Bar bar(EmailSection.Bar bar, long longest) {
        long spent = ExactMath.scale(Math.max(0, bar.spent().micros()), 100, longest);
        long budget = ExactMath.scale(Math.max(0, bar.budget().micros()), 100, longest);
        long within = Math.min(spent, budget);
        List<Segment> segments = Stream.of(
                        new Segment(within, BLUE),
                        new Segment(spent - within, RED),
                        new Segment(budget - within, GREY),
                        new Segment(100 - Math.max(spent, budget), "#ffffff"))
                .filter(segment -> segment.width() > 0)
                .toList();
        String text = "#".repeat(cells(within))
                + "!".repeat(cells(spent) - cells(within))
                + ".".repeat(cells(budget) - cells(within));
        return new Bar(
                bar.label(),
                bar.spent() + " of " + bar.budget(),
                segments,
                text + " ".repeat(TEXT_BAR_WIDTH - text.length()),
                bar.spent().exceeds(bar.budget()));
    }

    private static int cells(long percent) {
        return Math.toIntExact(percent * TEXT_BAR_WIDTH / 100);
    }
}
