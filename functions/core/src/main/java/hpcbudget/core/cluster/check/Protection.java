package hpcbudget.core.cluster.check;

import java.util.List;
import java.util.stream.Stream;

/**
 * The gaps in one group's limits, as its status keeps them.
 *
 * @param checked false if the cluster could not be looked at
 */
public record Protection(boolean checked, List<Caveat> caveats) {
    public static final Protection UNKNOWN = new Protection(false, List.of());

    /** A {@link Gap}, without what only an administrator needs. */
    public record Caveat(Gap.Kind kind, String cause, String worstCase) {
        public String sentence() {
            return cause + ". " + worstCase;
        }
    }

    public static Protection of(List<Gap> gaps) {
        return new Protection(
                true,
                gaps.stream()
                        .map(gap -> new Caveat(gap.kind(), gap.cause().title(), gap.worstCase()))
                        .distinct()
                        .toList());
    }

    /** On two clusters together. */
    public Protection and(Protection other) {
        return new Protection(
                checked && other.checked,
                Stream.concat(caveats.stream(), other.caveats.stream())
                        .distinct()
                        .toList());
    }

    public boolean whole() {
        return checked && caveats.isEmpty();
    }

    public boolean bypassed() {
        return caveats.stream().anyMatch(caveat -> caveat.kind() == Gap.Kind.BYPASS);
    }
}
