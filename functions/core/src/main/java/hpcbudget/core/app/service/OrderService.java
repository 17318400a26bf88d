package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives orders. Each is recorded with who and why, and a cycle then makes it take effect at once. */
public record OrderService(Site site, Actor actor) {
    /**
     * What every order takes.
     *
     * @param onRecord is told of the order before the cycle, since the order stands even if that fails
     */
    public record Request(Reason reason, Optional<Instant> at, Consumer<Receipt> onRecord) {}

    /** An order that would lift something that is not there, or retire a group again, is not recorded. */
    public record Receipt(AdminOrder order, boolean recorded) {}

    private record OrderInput(
            AdminOrder.Kind kind,
            Optional<Group> group,
            Money amount,
            @Nullable LocalDate until) {}

    public OrderService {
        actor.requireAdministrator("give orders");
    }

    /** With a weekly budget for a core limit, or with an advance for a paced budget. */
    public CycleStatus boost(
            Request request, String name, Optional<Money> budget, Optional<Money> advance, LocalDate until) {
        Group group = group(request, name);
        if (until.isBefore(DateRange.dayOf(site.now(request.at())))) {
            throw new BadInputException("--until: " + until + " has passed; give today or a later day");
        }
        if ((group.policy() == PolicyType.PACED
                        || (group.policy() == PolicyType.FUNDS
                                && !group.budget().amount().isZero()))
                && advance.isPresent()
                && budget.isEmpty()) {
            return give(request, new OrderInput(AdminOrder.Kind.ADVANCE, Optional.of(group), advance.get(), until));
        }
        if (group.policy() == PolicyType.CORE_LIMIT
                && budget.isPresent()
                && advance.isEmpty()
                && !group.budget().perWeek().exceeds(budget.get())) {
            return give(request, new OrderInput(AdminOrder.Kind.BOOST, Optional.of(group), budget.get(), until));
        }
        throw new BadInputException(group.name()
                + switch (group.policy()) {
                    case CORE_LIMIT ->
                        " has a weekly budget of " + group.budget().perWeek() + "; give --budget with at least that";
                    case PACED -> " has a paced budget; give --advance with the money to release early";
                    case FUNDS ->
                        " draws on funds; edit the sheet of funds, or if it has a paced budget too, give --advance";
                    case NONE -> " has an allocation and no money budget; use hpcbudget adjust";
                });
    }

    public CycleStatus freeze(Request request, String name) {
        return give(request, AdminOrder.Kind.FREEZE, Optional.of(group(request, name)));
    }

    /** No later order lifts it, and none is taken for the group. */
    public CycleStatus retire(Request request, String name) {
        return give(request, AdminOrder.Kind.RETIRE, Optional.of(group(request, name)));
    }

    public CycleStatus unfreeze(Request request, String name) {
        LocalDate today = DateRange.dayOf(site.now(request.at()));
        GroupDirectory gone = new GroupDirectory(
                site
                        .read()
                        .orders()
                        .activeOn(today)
                        .freezesOutside(site.settings().directory(today))
                        .stream()
                        .map(ActiveOrders::groupOf)
                        .toList());
        return give(request, AdminOrder.Kind.UNFREEZE, gone.named(name).or(() -> Optional.of(group(request, name))));
    }

    /** It takes two cycles: a QOS can go only once the first has taken it off partitions and waiting jobs. */
    public CycleStatus release(Request request) {
        if (site.cluster().isPresent()) {
            return new ClusterService(site, actor).release(site.cluster().get(), request.reason(), request.at());
        }
        CycleStatus first = give(request, AdminOrder.Kind.RELEASE, Optional.empty());
        return site.run(request.at(), false).after(first);
    }

    public CycleStatus resume(Request request) {
        if (site.cluster().isPresent()) {
            return new ClusterService(site, actor).resume(site.cluster().get(), request.reason(), request.at());
        }
        return give(request, AdminOrder.Kind.RESUME, Optional.empty());
    }

    private CycleStatus give(Request request, AdminOrder.Kind kind, Optional<Group> group) {
        return give(request, new OrderInput(kind, group, Money.ZERO, null));
    }

    private CycleStatus give(Request request, OrderInput input) {
        Instant now = site.now(request.at());
        String by = actor.name();
        try (Repositories store = site.lease()) {
            ActiveOrders orders = store.orders().activeOn(DateRange.dayOf(now));
            AdminOrder order = new AdminOrder(
                    input.kind(),
                    input.group().map(Group::name).orElse(null),
                    input.group().map(Group::account).orElse(null),
                    input.amount(),
                    input.until(),
                    orders.timeForAnother(now),
                    by,
                    request.reason().text());
            Optional<AdminOrder> retirement = input.group().flatMap(orders::retirement);
            if (retirement.isPresent() && input.kind() != AdminOrder.Kind.RETIRE) {
                throw new BadInputException(
                        order.group() + " was retired by " + retirement.get().by() + " on "
                                + DateRange.dayOf(retirement.get().at())
                                + ", which is for good; to start again, add a group with a new name and account");
            }
            boolean needless = retirement.isPresent()
                    || (input.kind() == AdminOrder.Kind.RESUME
                            && orders.release().isEmpty())
                    || (input.kind() == AdminOrder.Kind.UNFREEZE
                            && input.group().flatMap(orders::freeze).isEmpty());
            if (!needless) {
                store.orders().add(order);
            }
            request.onRecord().accept(new Receipt(order, !needless));
        }
        return site.run(request.at(), false);
    }

    private Group group(Request request, String name) {
        return actor.find(site.settings().directory(DateRange.dayOf(site.now(request.at()))), name);
    }
}
