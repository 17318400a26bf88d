package hpcbudget.cli.command.ledger;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.ReasonOption;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.EntryService;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.config.Scalars;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that every entry takes, and how its result is shown. */
public final class EntryOptions {

    @Mixin
    private ReasonOption reason = new ReasonOption();

    @Option(names = "--id", description = "A name for the entry. With the same one again, nothing more happens.")
    private @Nullable String id;

    @Option(names = "--unit", description = "usd or units, for a group that has both kinds of balance.")
    private @Nullable BalanceUnit unit;

    @Option(names = "--dry-run", description = "Show the entry, and record nothing.")
    private boolean dryRun;

    void enter(GlobalOptions global, BiFunction<EntryService, EntryService.Request, EntryService.Result> entry) {
        enter(global, EntryService::new, entry);
    }

    <S> void enter(
            GlobalOptions global,
            BiFunction<Site, Actor, S> kind,
            BiFunction<S, EntryService.Request, EntryService.Result> entry) {
        EntryService.Request request = new EntryService.Request(
                requireNonNullElse(id, UUID.randomUUID().toString()),
                reason.value(),
                Optional.ofNullable(unit),
                global.at(dryRun),
                dryRun);
        EntryService.Result result = global.ask(kind, service -> entry.apply(service, request));
        show(global, result.receipt());
        global.printer().report(result.applied().failures());
        result.applied()
                .delay()
                .ifPresent(why -> global.printer()
                        .note("warning: the entry is recorded, and takes effect with the next cycle. " + why));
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

    private void show(GlobalOptions global, Optional<LedgerService.Receipt> receipt) {
        if (receipt.isEmpty()) {
            global.printer()
                    .print(
                            LedgerJson.Entry.NONE,
                            () ->
                                    "Nothing to refund: what has finished and drew on a balance has been refunded already.");
            return;
        }
        LedgerEntry entry = receipt.get().entry();
        String verb = !receipt.get().made() ? "Already recorded" : dryRun ? "Would record" : "Recorded";
        global.printer()
                .print(
                        LedgerJson.Entry.of(entry, receipt.get().made() && !dryRun),
                        () -> verb + " " + entry.id() + ": " + entry.request() + "\n"
                                + (entry.move() != null
                                        ? "  "
                                                + Money.sum(
                                                        entry.costs().stream().map(LedgerEntry.Cost::amount))
                                        : entry.postings().stream()
                                                .map(posting -> "  " + posting.group() + ": "
                                                        + posting.unit().show(posting.micros()) + "\n")
                                                .collect(joining())));
    }
}
