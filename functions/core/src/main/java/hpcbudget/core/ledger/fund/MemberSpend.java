package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.Checksum;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What each member of one group has cost, after refunds, whichever fund paid. */
public final class MemberSpend {
    /** A cap, and the cost that counts against it. */
    private static final class Counter {
        private final String user;
        private final LocalDate from;
        private final Money amount;
        /** The day on which a later cap took its place. */
        private LocalDate until = LocalDate.MAX;

        private Money spent = Money.ZERO;

        Counter(String user, LocalDate from, Money amount) {
            this.user = user;
            this.from = from;
            this.amount = amount;
        }

        boolean inForce() {
            return until.equals(LocalDate.MAX);
        }

        Money left() {
            return amount.minus(spent).atLeast(Money.ZERO);
        }
    }

    private final Map<String, List<Counter>> caps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Counter> inSequence = new ArrayList<>();
    private final SortedMap<String, Money> total = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The caps are in the sequence in which they were set. */
    MemberSpend(List<MemberCap> history) {
        for (MemberCap cap : history) {
            List<Counter> own = caps.computeIfAbsent(cap.user(), unused -> new ArrayList<>());
            own.stream().filter(Counter::inForce).forEach(earlier -> earlier.until = DateRange.dayOf(cap.at()));
            Money amount = cap.amount();
            if (amount != null) {
                Counter counter = new Counter(cap.user(), cap.from(), amount);
                own.add(counter);
                inSequence.add(counter);
            }
        }
    }

    void post(FundLine line) {
        if (line.kind().isCost() && !line.user().isEmpty()) {
            Money cost = line.amount().times(-1);
            total.merge(line.user(), cost, Money::plus);
            for (Counter cap : caps.getOrDefault(line.user(), List.of())) {
                if (!line.day().isBefore(cap.from)) {
                    cap.spent = cap.spent.plus(cost);
                }
            }
        }
    }

    /** Those who have cost anything, or have a cap. */
    public Stream<String> users() {
        return Stream.concat(
                total.keySet().stream(),
                caps.entrySet().stream()
                        .filter(own -> own.getValue().stream().anyMatch(Counter::inForce))
                        .map(Map.Entry::getKey));
    }

    public Money of(String user) {
        return total.getOrDefault(user, Money.ZERO);
    }

    /** What a user's cap leaves, if one has begun by that day. */
    public Optional<Money> leftOfCap(String user, LocalDate day) {
        for (Counter cap : caps.getOrDefault(user, List.of())) {
            if (cap.inForce() && !day.isBefore(cap.from)) {
                return Optional.of(cap.left());
            }
        }
        return Optional.empty();
    }

    /** The most that any cap of that day left. Lifting or lowering a cap does not take back what a fund has paid under it. */
    Money allowedByCaps(String user, LocalDate day) {
        Money most = Money.ZERO;
        for (Counter cap : caps.getOrDefault(user, List.of())) {
            if (!day.isBefore(cap.from) && !day.isAfter(cap.until)) {
                most = most.atLeast(cap.left());
            }
        }
        return most;
    }

    Map<String, Money> totals() {
        return new TreeMap<>(total);
    }

    List<Money> countedByCaps(LocalDate through) {
        return begun(through).stream().map(cap -> cap.spent).toList();
    }

    void resume(FundCheckpoint checkpoint, LocalDate through) {
        total.putAll(checkpoint.members());
        Iterator<Money> counted = checkpoint.caps().iterator();
        begun(through).forEach(cap -> cap.spent = counted.next());
    }

    void addTo(Checksum checksum, LocalDate through) {
        begun(through)
                .forEach(cap -> checksum.add(cap.user)
                        .add(cap.from)
                        .add(cap.amount)
                        .add(DateRange.earlier(cap.until, through)));
    }

    private List<Counter> begun(LocalDate by) {
        return inSequence.stream().filter(cap -> !cap.from.isAfter(by)).toList();
    }
}
