package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What each member of one group has cost, after refunds, whichever fund paid. */
public final class MemberSpend {
    private final Map<String, MemberCap> caps;
    private final SortedMap<String, Money> total = new TreeMap<>();
    private final Map<String, Money> sinceCap = new HashMap<>();

    MemberSpend(Map<String, MemberCap> caps) {
        this.caps = caps;
    }

    void post(FundLine line) {
        if (line.kind().isCost() && !line.user().isEmpty()) {
            Money cost = line.amount().times(-1);
            total.merge(line.user(), cost, Money::plus);
            MemberCap cap = caps.get(line.user());
            if (cap != null && !line.day().isBefore(cap.from())) {
                sinceCap.merge(line.user(), cost, Money::plus);
            }
        }
    }

    /** Those who have cost anything, or have a cap. */
    public Stream<String> users() {
        return Stream.concat(total.keySet().stream(), caps.keySet().stream());
    }

    public Money of(String user) {
        return total.getOrDefault(user, Money.ZERO);
    }

    /** What a user's cap leaves, if one has begun by that day. */
    public Optional<Money> leftOfCap(String user, LocalDate day) {
        return Optional.ofNullable(caps.get(user))
                .filter(cap -> !day.isBefore(cap.from()))
                .map(MemberCap::amount)
                .map(amount ->
                        amount.minus(sinceCap.getOrDefault(user, Money.ZERO)).atLeast(Money.ZERO));
    }
}
