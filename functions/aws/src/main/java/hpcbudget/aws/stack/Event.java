package hpcbudget.aws.stack;

import hpcbudget.core.value.BadInput;
import java.time.Instant;
import java.time.YearMonth;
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
        DRAFT_RATES,
        CHARGEBACK
    }

    public record Detail(@Nullable Action action, @Nullable YearMonth month) {}

    public static Event fromCommandLine(Action action, Optional<Instant> at) {
        return new Event(COMMAND_LINE, at.orElse(null), new Detail(action, null));
    }

    public static Event chargeback(YearMonth month, Optional<Instant> at) {
        return new Event(COMMAND_LINE, at.orElse(null), new Detail(Action.CHARGEBACK, month));
    }

    YearMonth month() {
        return Optional.ofNullable(detail)
                .map(Detail::month)
                .orElseThrow(() -> new BadInput("the event names no month"));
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
