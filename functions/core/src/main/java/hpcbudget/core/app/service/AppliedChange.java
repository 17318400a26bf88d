package hpcbudget.core.app.service;

import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What became of the cycle that follows a change. The change stands either way, so that cycle's troubles are reported and never thrown.
 *
 * @param delay why no cycle could run
 */
public record AppliedChange(List<Problem> failures, Optional<String> delay) {
    static final AppliedChange NOT_NEEDED = new AppliedChange(List.of(), Optional.empty());

    static AppliedChange byCycle(Site site, Optional<Instant> at) {
        try {
            return new AppliedChange(
                    site.run(at, false).problems().stream()
                            .filter(Problem::failure)
                            .toList(),
                    Optional.empty());
        } catch (LeaseHeldException | UnavailableException e) {
            return new AppliedChange(List.of(), Optional.ofNullable(e.getMessage()));
        }
    }
}
