package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.repository.SiteFunds;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.policy.UnitPrice;
import hpcbudget.core.policy.funds.DailyCosts;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.function.Consumer;

/** Draws groups' cost from their funds with the bill and the jobs on record, as a cycle does, and writes nothing. */
public final class FundLedgers {
    private final SiteFunds funds;
    private final SpendHistory past;
    private final DailyCosts costs;
    private final Entries entries;
    private final LocalDate settled;

    /** Any group's lines begin no later than {@code from}. */
    public FundLedgers(Settings settings, Repositories records, LocalDate today, LocalDate from) {
        Repositories store = records.dryRun();
        this.funds = new SiteFunds(settings.fundSheets(today), store, today, from);
        this.past = store.history().read(settings.attribution(today), funds.horizon());
        Departments departments = settings.departments(today);
        departments.rollUp(past.spend());
        departments.rollUp(past.usage());
        this.settled = store.bill(settings.costs()).settledThrough().orElse(LocalDate.MIN);
        this.costs = funds.costs(past.spend(), past.usage(), settled);
        this.entries = store.entries().read();
    }

    public LocalDate settledThrough() {
        return settled;
    }

    public GroupFunds funds(GroupName group) {
        return funds.of(group);
    }

    /** With departments' figures rolled up. */
    public SpendHistory history() {
        return past;
    }

    public DailyCost cost(GroupStatus status) {
        Money price = status.pricePerUnit().orElse(Money.ZERO);
        return costs.of(status.group(), new UnitPrice(price, false));
    }

    public Entries entries() {
        return entries;
    }

    /** A day that has not settled is estimated at the price of the group's status, or without one costs its bill so far. */
    public FundLedger draw(GroupStatus status, LocalDate last, Consumer<FundLine> lines) {
        return draw(status, last, entries, lines);
    }

    /** As if those were the entries. */
    FundLedger draw(GroupStatus status, LocalDate last, Entries others, Consumer<FundLine> lines) {

        return new FundLedger(funds.of(status.group().name()), others, lines).drawThrough(last, cost(status));
    }
}
