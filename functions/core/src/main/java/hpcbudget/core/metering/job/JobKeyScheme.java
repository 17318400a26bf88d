package hpcbudget.core.metering.job;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which rows have been keyed, and over which days. The same job read in two ways would count twice. */
public record JobKeyScheme(List<Way> ways) {
    /** One answer to one question, and the days on which jobs that were read so started. */
    public record Way(String question, String answer, DateRange days) {}

    // These answers are stored and compared, so they never change.
    private static final String WITH_SUBMIT = "with Submit";
    private static final String WITHOUT_SUBMIT = "without Submit";
    private static final String WITH_RAW_ID = "with JobIDRaw";
    private static final String WITHOUT_RAW_ID = "without JobIDRaw";
    private static final String IN_ZONE = "in the zone ";

    /** With the ways in which these rows are keyed. It refuses them if they clash with the earlier ones. */
    JobKeyScheme admitting(List<JobAttempt> rows, Optional<ZoneId> zone) {
        Map<List<String>, Way> merged = new LinkedHashMap<>();
        Stream.concat(
                        ways.stream(),
                        rows.stream()
                                .filter(row -> row.start() != JobAttempt.UNKNOWN)
                                .flatMap(row -> ways(row, zone)))
                .forEach(way -> merged.merge(List.of(way.question(), way.answer()), way, JobKeyScheme::spanning));
        List<Way> after = List.copyOf(merged.values());
        for (Way one : after) {
            for (Way other : after) {
                if (one.question().equals(other.question())
                        && !one.equals(other)
                        && one.days().overlaps(other.days())) {
                    throw new UnavailableException("Jobs from " + one.days().within(other.days()) + " were recorded "
                            + one.answer() + ", and would count twice if read " + other.answer()
                            + ". Read those days as before, or start a new store.");
                }
            }
        }
        return new JobKeyScheme(after);
    }

    private static Stream<Way> ways(JobAttempt row, Optional<ZoneId> zone) {
        DateRange day = DateRange.of(DateRange.dayOf(row.start()));
        List<Way> ways = new ArrayList<>(
                List.of(new Way("time", row.submit() == JobAttempt.UNKNOWN ? WITHOUT_SUBMIT : WITH_SUBMIT, day)));
        if (row.id().contains("_") || row.id().contains("+")) {
            ways.add(new Way("id", row.id().equals(row.rawId()) ? WITHOUT_RAW_ID : WITH_RAW_ID, day));
        }
        zone.ifPresent(id -> ways.add(new Way("zone", IN_ZONE + id.normalized(), day)));
        return ways.stream();
    }

    private static Way spanning(Way one, Way other) {
        return new Way(one.question(), one.answer(), one.days().spanning(other.days()));
    }
}
