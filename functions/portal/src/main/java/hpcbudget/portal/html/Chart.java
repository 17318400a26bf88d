package hpcbudget.portal.html;

import java.time.LocalDate;
import java.util.List;

/** Running totals by day. The script draws the chart from the table, which is all that a browser without scripts shows. */
public record Chart(List<Point> points) implements Block {
    public record Point(LocalDate day, String spent, String pace) {}
}
