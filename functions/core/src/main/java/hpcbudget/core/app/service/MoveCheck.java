package hpcbudget.core.app.service;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.fund.Fund;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tries a move on a group's ledger, and refuses one that a finance office would. */
record MoveCheck(FundLedgers ledgers, GroupStatus group, LocalDate today) {
    void ofJob(LedgerEntry entry, String job) {
        LedgerEntry.Move move = requireNonNull(entry.move());
        if (move.jobs().stream().anyMatch(ledgers.entries()::refunded)) {
            throw new BadInputException(job + " has been refunded, so it has no cost to move");
        }
        Optional<LedgerEntry> last = ledgers
                .entries()
                .of(BalanceId.dollars(group.group().name()))
                .stream()
                .map(Entries.Line::entry)
                .filter(each ->
                        each.move() != null && !Collections.disjoint(each.move().jobs(), move.jobs()))
                .reduce((earlier, later) -> later);
        if (last.map(LedgerEntry::move)
                .filter(earlier -> earlier.to().equalsIgnoreCase(move.to()))
                .isPresent()) {
            throw new BadInputException(job + " was moved to " + move.to() + " by "
                    + last.get().by() + " on " + last.get().day() + ", and a job is moved only once");
        }
        entry.costs().forEach(cost -> requireCovered(move.to(), cost.owner(), job));
        if (moved(entry).isZero()) {
            throw new BadInputException(job + " cost nothing, or " + move.to()
                    + " pays for it already; hpcbudget statement " + groupWord() + " shows which fund paid");
        }
    }

    void ofAmount(LedgerEntry entry) {
        LedgerEntry.Cost cost = entry.costs().get(0);
        Money moved = moved(entry);
        if (cost.amount().exceeds(moved)) {
            throw new BadInputException(requireNonNull(entry.move()).from() + " had only " + moved + " of cost by "
                    + cost.day() + "; move no more than that, or give a later day");
        }
    }

    private void requireCovered(String to, JobOwner owner, String job) {
        if (periods(to).stream()
                .map(Fund::row)
                .noneMatch(row -> row.coversUser(owner.user()) && row.coversPartition(owner.partition()))) {
            throw new BadInputException(job + " is " + owner.user() + "'s, and " + to
                    + " pays only for other users or partitions; change its row on the sheet of funds first");
        }
    }

    /** An owner's cap takes the place of a member's part. */
    private void requireWithinPerUser(Fund fund, List<FundLine> lines, String user) {
        Money perUser = fund.row().perUser();
        Money paid = Money.sum(lines.stream()
                        .filter(line -> line.kind().isCost()
                                && line.fund().equals(fund.name())
                                && line.user().equalsIgnoreCase(user))
                        .map(FundLine::amount))
                .times(-1);
        if (perUser != null
                && !user.isEmpty()
                && paid.exceeds(perUser)
                && !MemberCap.inForce(ledgers.funds(group.group().name()).caps())
                        .containsKey(user)) {
            throw new BadInputException(fund.name() + " would have paid " + paid + " for " + user
                    + ", and its perUser is " + perUser + "; give that member a cap first");
        }
    }

    private List<Fund> periods(String name) {
        return ledgers.funds(group.group().name()).funds().stream()
                .filter(fund -> fund.name().equalsIgnoreCase(name))
                .toList();
    }

    /** What the entry would bring to its fund, which must be open for it and have room for it. */
    private Money moved(LedgerEntry entry) {
        String to = requireNonNull(entry.move()).to();
        List<Fund> periods = periods(to);
        for (LedgerEntry.Cost cost : entry.costs()) {
            if (periods.stream().noneMatch(fund -> fund.openOn(cost.day()))) {
                throw new BadInputException(to + " is not open on " + cost.day()
                        + ", and a fund pays nothing outside its dates; hpcbudget funds " + groupWord()
                        + " shows them");
            }
        }
        List<FundLine> lines = new ArrayList<>();
        FundLedger after = ledgers.draw(group, today, ledgers.entries().with(entry), lines::add);
        FundLedger before = ledgers.draw(group, today, line -> {});
        Money shortfall = after.unfunded()
                .minus(before.unfunded())
                .atLeast(after.overdrawn().minus(before.overdrawn()));
        if (shortfall.micros() > 0) {
            throw new BadInputException(
                    to + " has " + shortfall + " too little for that; move less, or raise its amount");
        }
        entry.costs()
                .forEach(cost ->
                        requireWithinPerUser(periods.get(0), lines, cost.owner().user()));
        return Money.sum(lines.stream()
                .filter(line -> entry.equals(line.entry()) && line.amount().micros() > 0)
                .map(FundLine::amount));
    }

    private String groupWord() {
        return Text.shellWord(group.group().name().toString());
    }
}
