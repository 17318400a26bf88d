package hpcbudget.cli.command.ledger;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Leases;
import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.LeaseHeldException;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.Scalars;
import hpcbudget.formats.input.Spelling;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every entry takes, and the steps that every entry goes through. */
public final class EntryOptions {

    record Report(@Nullable String id, boolean recorded, List<PostingReport> postings, int jobs) {}

    record PostingReport(GroupName name, String unit, BigDecimal amount) {}

    /** Makes the entry, or finds that there is nothing to enter. */
    interface Work {
        Optional<LedgerService.Receipt> enter(LedgerService books, CycleStatus status, Installation site);
    }

    @Option(names = "--reason", required = true, description = "Why, for the record.")
    private String reason = "";

    @Option(names = "--id", description = "A name for the entry. With the same one again, nothing more happens.")
    private @Nullable String id;

    @Option(names = "--unit", description = "usd or units, for a group that has both kinds of balance.")
    private @Nullable BalanceUnit unit;

    @Option(names = "--dry-run", description = "Show the entry, and record nothing.")
    private boolean dryRun;

    /** Balances come from a dry run, so they are as fresh as the sources. A real cycle then applies the entry. */
    int enter(GlobalOptions common, Work work) {
        requireOneLine(reason);
        if (id != null && !id.matches("[\\w.:@/-]{1,100}")) {
            throw new BadInputException("--id: use up to 100 letters, digits and . : @ / - _");
        }
        Optional<Instant> at = common.at(dryRun);
        try (Installation site = common.site()) {
            CycleStatus status = site.run(at, true);
            LedgerService.EntryOrigin origin = new LedgerService.EntryOrigin(
                    requireNonNullElse(id, UUID.randomUUID().toString()), status.at(), site.caller(), reason);
            Store store = site.store();
            Optional<LedgerService.Receipt> receipt;
            try (StoreSession session = dryRun ? new DryRunSession(store) : Leases.await(store)) {
                receipt = work.enter(new LedgerService(session, origin), status, site);
            }
            show(common, receipt);
            if (!dryRun && receipt.filter(LedgerService.Receipt::made).isPresent()) {
                apply(common, site, at);
            }
            return GlobalOptions.DONE;
        }
    }

    AvailableBalance funds(CycleStatus status, String group) {
        GroupStatus found = Lookup.group(status, group);
        if (!found.current()) {
            throw new UnavailableException("The balance of " + found.group().name()
                    + " cannot be worked out just now; hpcbudget run says why.");
        }
        return funds(found)
                .orElseThrow(
                        () -> new BadInputException(
                                found.group().name() + " has no balance"
                                        + (unit == null ? "" : " in " + Spelling.of(unit))
                                        + " today; entries need a running allocation or paced budget. To change a weekly budget, edit the budget sheet"));
    }

    Optional<AvailableBalance> funds(GroupStatus group) {
        List<AvailableBalance> funds = group.funds().stream()
                .filter(each -> unit == null || each.unit() == unit)
                .toList();
        if (funds.size() > 1) {
            throw new BadInputException(group.group().name()
                    + " has both an allocation and a paced budget; say which with --unit units or --unit usd");
        }
        return funds.stream().findFirst();
    }

    public static void requireOneLine(String reason) {
        if (reason.isBlank() || reason.length() > 500 || !Text.oneLine(reason).equals(reason)) {
            throw new BadInputException("--reason: give one line of up to 500 characters");
        }
    }

    /** In millionths. */
    static long amount(String text) {
        try {
            return ServiceUnits.of(Scalars.positive(text.replaceFirst("^[-+]", "")))
                            .micros()
                    * (text.startsWith("-") ? -1 : 1);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "AMOUNT: " + Text.quote(text) + " will not do; write a number other than 0, such as 250 or -12.50");
        }
    }

    private void show(GlobalOptions common, Optional<LedgerService.Receipt> receipt) {
        if (receipt.isEmpty()) {
            common.print(
                    new Report(null, false, List.of(), 0),
                    () -> "Nothing to refund: what has finished and drew on a balance has been refunded already.");
            return;
        }
        LedgerEntry entry = receipt.get().entry();
        String verb = !receipt.get().made() ? "Already recorded" : dryRun ? "Would record" : "Recorded";
        common.print(
                new Report(
                        entry.id(),
                        receipt.get().made() && !dryRun,
                        entry.postings().stream()
                                .map(posting -> new PostingReport(
                                        posting.group(),
                                        Spelling.of(posting.unit()),
                                        new ServiceUnits(posting.micros()).amount()))
                                .toList(),
                        entry.jobs().size()),
                () -> verb + " " + entry.id() + ": " + entry.request() + "\n"
                        + entry.postings().stream()
                                .map(posting -> "  " + posting.group() + ": "
                                        + posting.unit().show(posting.micros()) + "\n")
                                .collect(joining()));
    }

    /** The entry stands whatever happens here, so a failure must not make the caller think that it should be made again. */
    private static void apply(GlobalOptions common, Installation site, Optional<Instant> at) {
        try {
            common.report(site.run(at, false).problems().stream()
                    .filter(Problem::failure)
                    .toList());
        } catch (LeaseHeldException | UnavailableException e) {
            common.note("warning: the entry is recorded, and takes effect with the next cycle. " + e.getMessage());
        }
    }
}
