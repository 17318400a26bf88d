package hpcbudget.core.report.status;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.policy.PolicyStatus;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a group's balance, or else its core limit, is divided among the clusters, and what it has used of each.
 *
 * @param unit what the shares are in
 */
public record ClusterParts(GroupName group, Unit unit, List<Part> parts) implements PolicyStatus {
    public enum Unit {
        USD,
        UNITS,
        CORES;

        public String show(long micros) {
            return switch (this) {
                case USD -> BalanceUnit.USD.show(micros);
                case UNITS -> BalanceUnit.UNITS.show(micros);
                case CORES -> Text.count(micros / MICROS, "core");
            };
        }
    }

    public static final long MICROS = 1_000_000;

    /**
     * One cluster's part.
     *
     * @param share in millionths; nothing where the cluster has none, or it could not be worked out
     * @param used in the calendar month so far
     */
    public record Part(String cluster, @Nullable Long share, ServiceUnits used) {}

    public Optional<Part> of(String cluster) {
        return parts.stream().filter(part -> part.cluster().equals(cluster)).findFirst();
    }

    public Optional<String> shareOf(Part part) {
        return Optional.ofNullable(part.share()).map(unit::show);
    }

    /** A line for each cluster. */
    public List<LabelledValue> figures() {
        return parts.stream()
                .map(part -> new LabelledValue(
                        "On " + part.cluster(),
                        shareOf(part).map(share -> "a share of " + share).orElse("no share") + ", with " + part.used()
                                + " units used this month"))
                .toList();
    }

    @Override
    public List<String> arithmetic() {
        return figures().stream()
                .map(figure -> figure.label() + " it has " + figure.value() + ".")
                .toList();
    }

    @Override
    public String summary() {
        return parts.stream()
                .map(part -> shareOf(part).orElse("no share") + " on " + part.cluster())
                .collect(joining(", "));
    }
}
