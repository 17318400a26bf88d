package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Text;
import hpcbudget.formats.input.Spelling;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that give an order: each records who and why, and runs a cycle so that it takes effect at once. */
final class OrderCommands {
    private OrderCommands() {}

    abstract static class Ordering implements Callable<Integer> {
        @Option(names = "--reason", required = true, description = "Why, for the record.")
        private String reason = "";

        final Common common;

        Ordering(Common common) {
            this.common = common;
        }

        /** What is to be ordered. It may refuse with {@link BadInput}. */
        record Wish(
                Order.Kind kind,
                @Nullable GroupName group,
                Money amount,
                @Nullable LocalDate until) {
            Wish(Order.Kind kind, @Nullable GroupName group) {
                this(kind, group, Money.ZERO, null);
            }
        }

        abstract Wish wish(Roster roster, LocalDate today);

        @Override
        public Integer call() {
            EntryOptions.requireOneLine(reason);
            Optional<Instant> at = common.at(false);
            try (Site site = common.site()) {
                Instant now = at.orElseGet(common.console().clock()::instant);
                Wish wish = wish(site.settings().roster(DateRange.dayOf(now)), DateRange.dayOf(now));
                Order order =
                        new Order(wish.kind(), wish.group(), wish.amount(), wish.until(), now, site.caller(), reason);
                try (Session session = Leases.await(site.store())) {
                    order.record(session);
                }
                common.note("Recorded: " + order.request() + ".");
                Status status = site.run(at, false);
                // A QOS can go only once a first cycle has taken it off partitions and waiting jobs.
                return common.show(
                        wish.kind() == Order.Kind.RELEASE ? site.run(at, false).after(status) : status);
            }
        }

        static Group find(Roster roster, String name) {
            return roster.named(name)
                    .orElseThrow(() -> new BadInput("there is no group " + Text.quote(name) + "; "
                            + Spelling.hint(
                                    name,
                                    roster.groups().stream()
                                            .map(group -> group.name().toString())
                                            .toList())));
        }
    }

    @Command(
            name = "boost",
            description = "Raise a weekly budget, or advance a paced group money from its later weeks, through a date.",
            footer = "%nExample: hpcbudget boost geo --budget 2000 --until 2025-03-12 --reason deadline")
    static final class Boost extends Ordering {
        @Parameters(paramLabel = "GROUP", description = "The group.")
        private String name = "";

        @Option(names = "--budget", paramLabel = "USD", description = "For a core limit: the weekly budget meanwhile.")
        private @Nullable BigDecimal budget;

        @Option(
                names = "--advance",
                paramLabel = "USD",
                description = "For a paced budget: how much more may be spent early.")
        private @Nullable BigDecimal advance;

        @Option(names = "--until", required = true, paramLabel = "DATE", description = "Its last day.")
        private LocalDate until = LocalDate.MIN;

        Boost(Common common) {
            super(common);
        }

        @Override
        Wish wish(Roster roster, LocalDate today) {
            Group group = find(roster, name);
            if (until.isBefore(today)) {
                throw new BadInput("--until: " + until + " has passed; give today or a later day");
            }
            if (group.policy() == Keeping.PACED && advance != null && budget == null) {
                return new Wish(Order.Kind.ADVANCE, group.name(), Money.of(advance), until);
            }
            if (group.policy() == Keeping.CORE_LIMIT
                    && budget != null
                    && advance == null
                    && !group.budget().perWeek().exceeds(Money.of(budget))) {
                return new Wish(Order.Kind.BOOST, group.name(), Money.of(budget), until);
            }
            throw new BadInput(group.name()
                    + switch (group.policy()) {
                        case CORE_LIMIT ->
                            " has a weekly budget of " + group.budget().perWeek()
                                    + "; give --budget with at least that";
                        case PACED -> " has a paced budget; give --advance with the money to release early";
                        case NONE -> " has an allocation and no money budget; use hpcbudget adjust";
                    });
        }
    }

    @Command(
            name = "freeze",
            description = "Let a group start no new jobs. Those that run go on.",
            footer = "%nExample: hpcbudget freeze geo --reason runaway")
    static final class Freezing extends Ordering {
        @Parameters(paramLabel = "GROUP", description = "The group.")
        private String name = "";

        Freezing(Common common) {
            super(common);
        }

        @Override
        Wish wish(Roster roster, LocalDate today) {
            return new Wish(Order.Kind.FREEZE, find(roster, name).name());
        }
    }

    @Command(
            name = "unfreeze",
            description = "Let a frozen group start jobs again.",
            footer = "%nExample: hpcbudget unfreeze geo --reason fixed")
    static final class Unfreezing extends Ordering {
        @Parameters(paramLabel = "GROUP", description = "The group.")
        private String name = "";

        Unfreezing(Common common) {
            super(common);
        }

        @Override
        Wish wish(Roster roster, LocalDate today) {
            return new Wish(Order.Kind.UNFREEZE, find(roster, name).name());
        }
    }

    @Command(
            name = "release",
            description = "Restore everything in Slurm that hpcbudget changed, and only observe until resumed.",
            footer = "%nExample: hpcbudget release --reason upgrade")
    static final class Release extends Ordering {
        Release(Common common) {
            super(common);
        }

        @Override
        Wish wish(Roster roster, LocalDate today) {
            return new Wish(Order.Kind.RELEASE, null);
        }
    }

    @Command(
            name = "resume",
            description = "Enforce again after a release.",
            footer = "%nExample: hpcbudget resume --reason upgraded")
    static final class Resume extends Ordering {
        Resume(Common common) {
            super(common);
        }

        @Override
        Wish wish(Roster roster, LocalDate today) {
            return new Wish(Order.Kind.RESUME, null);
        }
    }
}
