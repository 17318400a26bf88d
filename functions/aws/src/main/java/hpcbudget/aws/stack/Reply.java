package hpcbudget.aws.stack;

import hpcbudget.core.doctor.Check;
import hpcbudget.core.doctor.RateDraft;
import hpcbudget.core.finance.Chargeback;
import hpcbudget.core.status.Status;
import hpcbudget.core.value.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the function returns. One of its components is present.
 *
 * @param badInput why the event or the configuration was refused
 */
public record Reply(
        @Nullable Status status,
        @Nullable List<Check> checks,
        @Nullable RateDraft rates,
        @Nullable Chargeback chargeback,
        @Nullable String badInput) {
    static Reply of(Status status) {
        return new Reply(status, null, null, null, null);
    }

    static Reply of(List<Check> checks) {
        return new Reply(null, checks, null, null, null);
    }

    static Reply of(RateDraft rates) {
        return new Reply(null, null, rates, null, null);
    }

    static Reply of(Chargeback chargeback) {
        return new Reply(null, null, null, chargeback, null);
    }

    static Reply of(BadInput refusal) {
        return new Reply(null, null, null, null, refusal.getMessage());
    }
}
