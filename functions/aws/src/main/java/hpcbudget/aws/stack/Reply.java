package hpcbudget.aws.stack;

import hpcbudget.core.doctor.Check;
import hpcbudget.core.status.Status;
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
        @Nullable String badInput) {}
