package hpcbudget.aws.billing;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.common.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import software.amazon.awssdk.services.costexplorer.CostExplorerClient;
import software.amazon.awssdk.services.costexplorer.model.CostExplorerException;
import software.amazon.awssdk.services.costexplorer.model.DataUnavailableException;
import software.amazon.awssdk.services.costexplorer.model.GetCostAndUsageRequest;
import software.amazon.awssdk.services.costexplorer.model.GetCostAndUsageResponse;
import software.amazon.awssdk.services.costexplorer.model.LimitExceededException;
import software.amazon.awssdk.services.costexplorer.model.ResultByTime;

/** Calls Cost Explorer. It denies access for several reasons under one code, and only its words tell them apart. */
public final class CostExplorer {
    /** The SDK does not count this as throttling, and so does not retry it. */
    private static final RetryPolicy<Object> WHEN_THROTTLED = RetryPolicy.builder()
            .handle(LimitExceededException.class)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(8))
            .withJitter(0.25)
            .withMaxAttempts(6)
            .build();

    /** Cost Explorer is enabled, but this caller may not make this request. */
    public static final class Denied extends UnavailableException {
        private static final long serialVersionUID = 1;

        private final String answer;

        private Denied(CostExplorerException cause) {
            super(
                    "Cost Explorer denied access: " + AwsErrors.reason(cause)
                            + " Reading the bill takes the right ce:GetCostAndUsage. In a member account, the management account must also allow linked account access in its Cost Management preferences.",
                    cause);
            this.answer = AwsErrors.reason(cause);
        }

        /** The reason in AWS's words. */
        public String answer() {
            return answer;
        }
    }

    private final CostExplorerClient client;

    public CostExplorer(CostExplorerClient client) {
        this.client = client;
    }

    public <T> T ask(Function<CostExplorerClient, T> request) {
        return AwsErrors.to("Cost Explorer", () -> {
            try {
                return Failsafe.with(WHEN_THROTTLED).get(() -> request.apply(client));
            } catch (DataUnavailableException e) {
                throw new UnavailableException(
                        "Cost Explorer has no data for those days. If it was enabled lately, its data takes about a day to arrive.",
                        e);
            } catch (CostExplorerException e) {
                throw AwsErrors.isDenial(e) ? denial(e) : e;
            }
        });
    }

    /** Every page of the answer. Each costs a cent. */
    List<ResultByTime> costAndUsage(GetCostAndUsageRequest first) {
        List<ResultByTime> days = new ArrayList<>();
        String token = null;
        do {
            GetCostAndUsageRequest request =
                    first.toBuilder().nextPageToken(token).build();
            GetCostAndUsageResponse page = ask(explorer -> explorer.getCostAndUsage(request));
            days.addAll(page.resultsByTime());
            token = page.nextPageToken();
        } while (token != null && !token.isEmpty());
        return days;
    }

    private static RuntimeException denial(CostExplorerException refusal) {
        return AwsErrors.reason(refusal).toLowerCase(Locale.ROOT).contains("not enabled for cost explorer")
                ? new UnavailableException(
                        "Cost Explorer is not enabled for this account. No command can enable it: open Cost Explorer once in the Billing and Cost Management console, and wait about a day for its data. For a member account, the management account does that, and must allow linked account access.",
                        refusal)
                : new Denied(refusal);
    }
}
