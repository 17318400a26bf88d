package hpcbudget.core.metering.job;

import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Slurm's accounting, or a dump of it. */
public interface JobSource {
    /** The most rows that one read of a cluster returns. */
    int MAX_ROWS = 250_000;

    /**
     * Every attempt that was in the system between the two times, whole. Without an end, up to the present.
     *
     * @param setAside is given the rows that cannot be read or believed, if nobody could correct them before the next read
     * @return nothing if there are more than {@link #MAX_ROWS}
     * @throws UnavailableException if they could not all be read
     */
    Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to, Consumer<SetAsideJob> setAside);

    /** Says where the next read will start. A source that is also a cluster then fetches those jobs with its next snapshot, which saves a command. */
    default void expectReadFrom(Instant from) {}

    /** Whether a read gives everything that there is, whatever the times. */
    boolean isDump();

    /** The zone in which times that give none were read, if there are any. */
    default Optional<ZoneId> zone() {
        return Optional.empty();
    }

    /** Whether it is a dump with nothing in it, which does not show that no jobs ran. */
    default boolean isBlank() {
        return false;
    }

    /** What may make the charges of its jobs wrong. */
    default List<Problem> warnings() {
        return List.of();
    }
}
