package hpcbudget.formats.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import hpcbudget.core.common.BadInputException;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an EventBridge event that matter. The command line invokes the function with the same shape.
 *
 * @param time when the event happened; without it, now
 */
public record FunctionEvent(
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

    public record Detail(
            @Nullable Action action,
            @Nullable YearMonth month,
            @JsonProperty("instance-id") @Nullable String instanceId,
            @Nullable String state) {}

    /** An instance entered a state. */
    public record StateChange(String instance, String state, Instant at) {}

    public static FunctionEvent fromCommandLine(Action action, Optional<Instant> at) {
        return new FunctionEvent(COMMAND_LINE, at.orElse(null), new Detail(action, null, null, null));
    }

    public static FunctionEvent chargeback(YearMonth month, Optional<Instant> at) {
        return new FunctionEvent(COMMAND_LINE, at.orElse(null), new Detail(Action.CHARGEBACK, month, null, null));
    }

    public YearMonth month() {
        return Optional.ofNullable(detail)
                .map(Detail::month)
                .orElseThrow(() -> new BadInputException("the event names no month"));
    }

    public boolean interactive() {
        return COMMAND_LINE.equals(source);
    }

    public boolean fromEc2() {
        return "aws.ec2".equals(source);
    }

    public StateChange stateChange() {
        if (time == null
                || detail == null
                || detail.state() == null
                || detail.instanceId() == null
                || !detail.instanceId().matches("i-[0-9a-f]{8,17}")) {
            throw new BadInputException(
                    "an event from EC2 needs a time, an instance-id and a state; send only its Instance State-change Notifications");
        }
        return new StateChange(detail.instanceId(), detail.state(), time);
    }

    public boolean resizeOnly() {
        return "hpcbudget.resize".equals(source);
    }

    public Action action() {
        return interactive() && detail != null && detail.action() != null ? detail.action() : Action.RUN;
    }
}
