package hpcbudget.core.cycle;

import hpcbudget.core.corelimit.Week;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Unavailable;
import java.time.LocalDate;
import java.util.List;

/** Keeps the exports in step with the store. What needs exporting is noted in the same commit that changes it. */
final class Publication {
    private static final Shelf<LocalDate> WEEKS_DUE = new Shelf<>("export-weeks", LocalDate.class);

    private Publication() {}

    static Write due(Week week) {
        return WEEKS_DUE.put(week.monday().toString(), week.monday());
    }

    static List<Problem> publish(Session session, Exports exports) {
        for (LocalDate monday : session.all(WEEKS_DUE).values()) {
            DateRange year =
                    new DateRange(monday.withDayOfYear(1), monday.withMonth(12).withDayOfMonth(31));
            Week week = Week.read(session, monday);
            List<Week> weeks = List.copyOf(session.days(Week.SHELF, year).values());
            try {
                exports.decisions(week, weeks);
            } catch (Unavailable failure) {
                return List.of(Problem.failure(
                        "export/unavailable",
                        "History could not be exported",
                        failure.reason() + " The next cycle tries again."));
            }
            session.commit(List.of(WEEKS_DUE.delete(monday.toString())));
        }
        return List.of();
    }
}
