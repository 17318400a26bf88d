package hpcbudget.core.app.service;

import hpcbudget.core.app.submission.MoneyRequest;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a group or a member more, in the way that the group's policy has for it. */
public record TopUpService(Site site, Actor actor, GroupStatus status) {
    public static EntryService.Request entry(String id, Reason reason, Optional<BalanceUnit> unit) {
        return new EntryService.Request("portal/" + id, reason, unit, Optional.empty(), false);
    }

    /** A weekly budget is boosted by the amount for the rest of this week. A balance gets an entry, and so do funds that have taken a weekly budget's place. */
    public void grant(String id, BigDecimal amount, Reason reason) {
        actor.requireAdministrator("grant money");
        requirePositive(amount);
        Group group = status.group();
        LocalDate today = site.today();
        if (group.policy() == PolicyType.CORE_LIMIT
                && status.under(FundsStatus.class).filter(FundsStatus::begun).isEmpty()) {
            ActiveOrders orders = site.read().orders().activeOn(today);
            Group now = actor.find(
                    orders.appliedTo(site.settings().directory(today)),
                    group.name().toString());
            LocalDate sunday = DateRange.sundayOf(today);
            if (orders.lastBoost(now)
                    .map(AdminOrder::until)
                    .filter(sunday::isBefore)
                    .isPresent()) {
                throw new BadInputException(
                        group.name()
                                + " has a boost that lasts beyond this week, which this would replace; change the boost instead");
            }
            new OrderService(site, actor)
                    .boost(
                            new OrderService.Request(reason, Optional.empty(), receipt -> {}),
                            group.name().toString(),
                            Optional.of(now.budget().perWeek().plus(Money.of(amount))),
                            Optional.empty(),
                            sunday);
        } else {
            BalanceUnit unit = group.policy() == PolicyType.NONE ? BalanceUnit.UNITS : BalanceUnit.USD;
            new EntryService(site, actor)
                    .adjust(
                            entry(id, reason, Optional.of(unit)),
                            group.name().toString(),
                            Money.of(amount).micros());
        }
    }

    /** A member's own limit rises by the amount. Where that limit is a fund's for each user, a cap takes its place. */
    public void give(MoneyRequest request, Reason reason) {
        if (request.toCentre()) {
            grant(request.id(), request.amount(), reason);
            return;
        }
        OwnLimit limit = limitOf(request.user());
        new CapService(site, actor)
                .cap(new CapService.Request(
                        status.group().name().toString(),
                        request.user(),
                        Optional.of(limit.amount().plus(Money.of(request.amount()))),
                        Optional.of(limit.from()),
                        reason,
                        Optional.empty()));
    }

    /** Refuses a request that nobody could accept. */
    public void requirePossible(MoneyRequest request) {
        requirePositive(request.amount());
        if (!request.toCentre()) {
            limitOf(request.user());
        }
    }

    private record OwnLimit(Money amount, LocalDate from) {
        OwnLimit plus(OwnLimit other) {
            return new OwnLimit(amount.plus(other.amount), DateRange.earlier(from, other.from));
        }
    }

    private OwnLimit limitOf(String user) {
        GroupName group = status.group().name();
        LocalDate today = site.today();
        return Optional.ofNullable(site.read()
                        .caps()
                        .inForce()
                        .getOrDefault(group, Map.of())
                        .get(user))
                .flatMap(cap -> Optional.ofNullable(cap.amount()).map(amount -> new OwnLimit(amount, cap.from())))
                .or(() -> site.settings().funds().rows(group).stream()
                        .filter(fund ->
                                fund.coversUser(user) && new DateRange(fund.start(), fund.end()).contains(today))
                        .flatMap(fund ->
                                Stream.ofNullable(fund.perUser()).map(amount -> new OwnLimit(amount, fund.start())))
                        .reduce(OwnLimit::plus))
                .orElseThrow(() -> new BadInputException("there is no limit on " + user + " to raise; the owner of "
                        + group + " can ask the centre for more for the group"));
    }

    private static void requirePositive(BigDecimal amount) {
        if (amount.signum() <= 0) {
            throw new BadInputException("amount: give more than 0");
        }
    }
}
