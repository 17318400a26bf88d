package hpcbudget.core.report.status;

import hpcbudget.core.common.Dates;
import hpcbudget.core.common.LabelledValue;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What one policy has to say of a group, from which its {@link GroupSummary} is made.
 *
 * @param condition what follows "can run" or "new jobs wait", such as " on 29 cores"; it may be empty
 */
public record Outlook(
        GroupSummary.Standing standing,
        String condition,
        String advice,
        List<String> details,
        Optional<BudgetPosition> position,
        List<LabelledValue> figures) {
    public static final String NOTHING_TO_DO = "Nothing to do";
    public static final String ASK = "Ask the administrator for more";

    private static final int WARNING_DAYS = 14;

    /**
     * For a balance that is spent until nothing is available.
     *
     * @param resumes if nothing is available, the day on which something is again
     */
    public static Outlook ofBalance(
            BudgetPosition position,
            LocalDate today,
            Optional<LocalDate> resumes,
            List<String> details,
            List<LabelledValue> figures) {
        LocalDate from = position.period().contains(today) ? position.waitsFrom() : today;
        if (from != null && !from.isAfter(today)) {
            return new Outlook(
                    GroupSummary.Standing.WAITING,
                    resumes.map(day -> " until " + Dates.brief(day)).orElse(""),
                    resumes.isPresent() ? "Wait, or ask the administrator for more" : ASK,
                    details,
                    Optional.of(position),
                    figures);
        }
        boolean soon = from != null && !from.isAfter(today.plusDays(WARNING_DAYS));
        return new Outlook(
                soon ? GroupSummary.Standing.RUNNING_SHORT : GroupSummary.Standing.RUNNING,
                from == null ? "" : ", but at this pace runs short on " + Dates.brief(from),
                from == null ? NOTHING_TO_DO : "Slow down, or ask the administrator for more",
                details,
                Optional.of(position),
                figures);
    }
}
