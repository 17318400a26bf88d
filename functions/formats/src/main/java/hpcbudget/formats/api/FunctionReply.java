package hpcbudget.formats.api;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.formats.stored.LedgerForms;
import hpcbudget.formats.stored.StatusForms;
import hpcbudget.formats.stored.StoredForms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the function returns. One of its components is present. A status and a month are in their stored forms, because
 * the command line needs all of them back.
 *
 * @param badInput why the event or the configuration was refused
 */
public record FunctionReply(
        StatusForms.@Nullable StoredStatus status,
        @Nullable List<CheckResult> checks,
        @Nullable RatesJson rates,
        LedgerForms.@Nullable StoredMonth chargeback,
        @Nullable String badInput) {
    /** The reply to one of EC2's events, which has none of them. */
    public static final FunctionReply NOTHING = new FunctionReply(null, null, null, null, null);

    public record CheckResult(String name, List<StatusForms.StoredProblem> problems) {}

    public static FunctionReply of(CycleStatus status) {
        return new FunctionReply(StoredForms.STATUS.store(status), null, null, null, null);
    }

    public static FunctionReply of(List<Check> checks) {
        return new FunctionReply(null, ApiMapper.INSTANCE.results(checks), null, null, null);
    }

    public static FunctionReply of(RateDraft rates) {
        return new FunctionReply(null, null, ApiMapper.INSTANCE.json(rates), null, null);
    }

    public static FunctionReply of(Chargeback month) {
        return new FunctionReply(null, null, null, StoredForms.LEDGER.store(month), null);
    }

    public static FunctionReply of(BadInputException refusal) {
        return new FunctionReply(null, null, null, null, refusal.getMessage());
    }

    public CycleStatus toStatus() {
        return StoredForms.STATUS.open(requireNonNull(status));
    }

    public List<Check> toChecks() {
        return ApiMapper.INSTANCE.checks(requireNonNull(checks));
    }

    public RateDraft toRates() {
        return ApiMapper.INSTANCE.draft(requireNonNull(rates));
    }

    public Chargeback toChargeback() {
        return StoredForms.LEDGER.open(requireNonNull(chargeback));
    }
}
