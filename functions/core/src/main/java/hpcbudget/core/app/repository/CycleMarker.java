package hpcbudget.core.app.repository;

import hpcbudget.core.common.Problem;
import java.time.Instant;
import java.util.Optional;

/** The latest cycle to have begun. It is each cycle's first write and part of its last, so the next can tell whether it was cut short. */
public record CycleMarker(Instant at, boolean ended) {

    public Optional<Problem> interruption() {
        return ended
                ? Optional.empty()
                : Optional.of(
                        Problem.warning(
                                "cycle/cut-short/" + at,
                                "A cycle was cut short",
                                "The cycle for " + at
                                        + " did not end. This one has taken up its work. If it happens again, look in the log for a timeout or a lack of memory."));
    }
}
