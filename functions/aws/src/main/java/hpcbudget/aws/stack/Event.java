package hpcbudget.aws.stack;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an EventBridge event that matter. The command line invokes the function with the same shape.
 *
 * @param time when the event happened; without it, now
 */
public record Event(
        @Nullable String source,
        @Nullable Instant time,
        @Nullable Detail detail) {
    private static final String COMMAND_LINE = "hpcbudget.cli";

    /** What the command line asks for. */
    public enum Action {
        RUN,
        DRY_RUN,
        DOCTOR,
        DRAFT_RATES
    }

    public record Detail(@Nullable Action action) {}

    public static Event fromCommandLine(Action action, Optional<Instant> at) {
        return new Event(COMMAND_LINE, at.orElse(null), new Detail(action));
    }

    boolean interactive() {
        return COMMAND_LINE.equals(source);
    }

    boolean resizeOnly() {
        return "hpcbudget.resize".equals(source);
    }

    Action action() {
        return interactive() && detail != null && detail.action() != null ? detail.action() : Action.RUN;
    }
}
