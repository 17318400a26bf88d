package hpcbudget.core.ledger;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes entries. It works under the lease, so a balance cannot change between being checked and being drawn on. */
public final class LedgerService {
    /** Who is making an entry, when and why. The same id again is a retry. */
    public record EntryOrigin(String id, Instant at, String by, String reason) {}

    /** An entry, and whether this call made it. */
    public record Receipt(LedgerEntry entry, boolean made) {}

    private final EntryRepository store;
    private final EntryOrigin origin;

    public LedgerService(EntryRepository store, EntryOrigin origin) {
        this.store = store;
        this.origin = origin;
    }

    public Receipt adjust(AvailableBalance balance, long micros) {
        String request = "adjust " + balance.group() + " by " + balance.unit().show(micros);
        return retried(request, micros).orElseGet(() -> post(request, List.of(balance.posting(micros)), null));
    }

    /** Adjusts one of a group's funds. */
    public Receipt adjust(AvailableBalance balance, String fund, long micros) {
        String request = "adjust " + balance.group() + "'s fund " + fund + " by "
                + balance.unit().show(micros);
        return retried(request, micros).orElseGet(() -> post(request, List.of(balance.posting(micros)), fund));
    }

    public Receipt transfer(AvailableBalance from, AvailableBalance to, long micros) {
        if (micros <= 0) {
            throw new BadInputException("a transfer must be more than 0; to move it the other way, swap the groups");
        }
        if (from.group().equals(to.group())) {
            throw new BadInputException("a transfer needs two different groups");
        }
        if (from.unit() != to.unit()) {
            throw new BadInputException(from.group() + " and " + to.group()
                    + " keep their balances in different units, and no transfer crosses units; use adjust on each");
        }
        String request = "transfer " + from.unit().show(micros) + " from " + from.group() + " to " + to.group();
        return retried(request, micros).orElseGet(() -> {
            long available = from.availableAfter(store.read());
            if (micros > available) {
                throw new BadInputException(from.group() + " has a balance of only "
                        + from.unit().show(available) + "; transfer no more than that");
            }
            return post(request, List.of(from.posting(-micros), to.posting(micros)), null);
        });
    }

    /** What a day of a job's use took from a balance, in millionths. */
    public interface Worth {
        long of(AvailableBalance balance, ChargedJob job, UsageLine line);
    }

    /**
     * Gives back what finished attempts were charged. Nothing, if all have been refunded already.
     *
     * @param what how the jobs were chosen, in words
     * @param balanceOf the balance that an account's jobs drew on
     */
    public Optional<Receipt> refund(
            String what, List<ChargedJob> jobs, Function<String, Optional<AvailableBalance>> balanceOf, Worth worth) {
        String request = "refund " + what;
        return retried(request, 0)
                .or(() -> refundEntry(request, jobs, balanceOf, worth).map(this::add));
    }

    private Optional<LedgerEntry> refundEntry(
            String request,
            List<ChargedJob> jobs,
            Function<String, Optional<AvailableBalance>> balanceOf,
            Worth worth) {
        Entries entries = store.read();
        Map<AvailableBalance, Long> amounts = new LinkedHashMap<>();
        List<JobAttempt.Key> covered = new ArrayList<>();
        List<LedgerEntry.Cost> costs = new ArrayList<>();
        for (ChargedJob job : jobs) {
            JobAttempt attempt = job.attempt();
            if (!attempt.finished() || !job.total().priced() || entries.refunded(attempt.key())) {
                continue;
            }
            AvailableBalance balance = balanceOf.apply(job.payer()).orElse(null);
            if (balance == null || job.within(balance.days()).units().micros() <= 0) {
                continue;
            }
            covered.add(attempt.key());
            for (UsageLine line : job.lines()) {
                if (balance.days().contains(line.day())) {
                    long micros = worth.of(balance, job, line);
                    amounts.merge(balance, micros, Math::addExact);
                    if (balance.unit() == BalanceUnit.USD) {
                        costs.add(new LedgerEntry.Cost(
                                balance.group(), line.day(), JobOwner.of(attempt), new Money(micros)));
                    }
                }
            }
        }
        List<LedgerEntry.Posting> postings = amounts.entrySet().stream()
                .map(each -> each.getKey().posting(each.getValue()))
                .toList();
        return covered.isEmpty() ? Optional.empty() : Optional.of(entry(request, postings, covered, costs, null));
    }

    /** Charges cost to another fund of the same group, which leaves the group's own total as it is. The check is skipped for a retry. */
    public Receipt move(
            String request,
            GroupName group,
            LedgerEntry.Move move,
            List<LedgerEntry.Cost> costs,
            Consumer<LedgerEntry> check) {
        return retried(request, 0).orElseGet(() -> {
            LedgerEntry entry =
                    entry(request, List.of(new LedgerEntry.Posting(group, BalanceUnit.USD, 0)), List.of(), costs, move);
            check.accept(entry);
            return add(entry);
        });
    }

    /** The request is rounded for people, so the exact amount is compared too. */
    private Optional<Receipt> retried(String request, long micros) {
        return store.find(origin.id()).map(entry -> {
            boolean sameAmount =
                    micros == 0 || entry.postings().stream().anyMatch(posting -> posting.micros() == micros);
            if (!entry.request().equals(request) || !entry.reason().equals(origin.reason()) || !sameAmount) {
                throw new BadInputException("--id " + origin.id() + " was used on " + entry.day() + " to "
                        + entry.request() + " (" + entry.reason() + "); give a new entry a new id");
            }
            return new Receipt(entry, false);
        });
    }

    private Receipt post(String request, List<LedgerEntry.Posting> postings, @Nullable String fund) {
        return add(new LedgerEntry(
                origin.id(),
                origin.at(),
                origin.by(),
                origin.reason(),
                request,
                postings,
                List.of(),
                List.of(),
                null,
                fund));
    }

    private LedgerEntry entry(
            String request,
            List<LedgerEntry.Posting> postings,
            List<JobAttempt.Key> jobs,
            List<LedgerEntry.Cost> costs,
            LedgerEntry.@Nullable Move move) {
        return new LedgerEntry(
                origin.id(), origin.at(), origin.by(), origin.reason(), request, postings, jobs, costs, move, null);
    }

    private Receipt add(LedgerEntry entry) {
        store.add(entry);
        return new Receipt(entry, true);
    }
}
