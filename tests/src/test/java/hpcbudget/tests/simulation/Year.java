package hpcbudget.tests.simulation;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.repository.OrderRepository;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.EntryRepository;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.StoreSession;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Lives through a world's year, with or without faults, and holds the site to the model after every run. */
final class Year {
    private static final Pattern WEEK = Pattern.compile("week of \\d+ \\w+ \\d+");

    /** How it ended. Limits on minutes are left out, because each may be anywhere within its slack. */
    record Ending(List<List<PolicyStatus>> statuses, Map<String, String> slurm) {}

    private final Site site;
    private final Random random;
    private final boolean faulty;
    private final Queue<World.Event> late = new ArrayDeque<>();
    private final Set<LocalDate> weeksSeen = new HashSet<>();
    private final Set<String> typedByHand = new HashSet<>();
    private final DateRange outage;

    Year(World world, long seed, boolean faulty) {
        this.random = new Random(seed);
        this.site = new Site(world, random);
        this.faulty = faulty;
        LocalDate down = World.FIRST_DAY.plusDays(30 + random.nextInt(280));
        this.outage = new DateRange(down, down.plusDays(faulty ? random.nextInt(42) : -1));
    }

    Ending live() {
        site.world.timeline.forEach(happening -> {
            site.waitUntil(happening.at());
            try {
                meet(happening);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("at " + happening + ": " + e, e);
            }
        });
        site.configurationIsBad = false;
        site.headNode.oddAccounts.clear();
        site.waitUntil(DateRange.startOf(World.LAST_DAY.minusDays(2)));
        CycleStatus last = run(new World.Event(site.instant(), Trigger.Scope.ALL), List.of())
                .orElseThrow();
        assertThat(last.failed()).as("%s", last.problems()).isFalse();
        checkEntries();
        checkMail();
        if (!faulty) {
            assertThat(site.table.collections()).as("the flood's day was split").contains("job-parts");
        }

        Map<String, String> slurm = new TreeMap<>(site.headNode.values);
        slurm.keySet().removeIf(target -> target.contains("_cpu_minutes "));
        release();
        return new Ending(last.groups().stream().map(GroupStatus::statuses).toList(), slurm);
    }

    Map<Fault, Integer> struck() {
        return site.struck;
    }

    private void meet(World.Happening happening) {
        if (happening instanceof World.Event event) {
            deliver(event);
        } else if (happening instanceof World.Edit) {
            site.edits++;
        } else if (happening instanceof World.Posting posting) {
            retry(session -> post(session, posting));
            site.model.postings.put(posting.id(), posting);
        } else if (happening instanceof World.Command command) {
            retry(session -> new OrderRepository(session)
                    .add(new AdminOrder(
                            command.kind(),
                            new GroupName(command.group()),
                            new AccountName(command.group()),
                            Money.of("" + command.dollars()),
                            command.until(),
                            command.at(),
                            "admin",
                            "simulated")));
            site.model.ordered(command);
        }
    }

    private void deliver(World.Event event) {
        List<Fault> faults = draw();
        faults.stream().filter(fault -> fault.chances == 0).forEach(site::count);
        site.configurationIsBad =
                faults.contains(Fault.BAD_CONFIGURATION) || (site.configurationIsBad && random.nextBoolean());
        if (faults.contains(Fault.BILL_RESTATED)) {
            misstate(DateRange.dayOf(event.at()).minusDays(1));
        }
        if (faults.contains(Fault.HAND_EDIT)) {
            editByHand();
        }
        if (faults.contains(Fault.ODD_NAME)) {
            site.headNode.oddAccounts.clear();
            site.headNode.oddAccounts.add(oneOf("a|b", "geo|x", "x|geo", "|", "two\nlines", "$(id)"));
        }
        if (faults.contains(Fault.WRONG_CLOCK)) {
            expectRefusal(
                    Duration.ofHours((3L + random.nextInt(12_000)) * (random.nextBoolean() ? 1 : -1)), "clock/differs");
        }
        if (faults.contains(Fault.LOST_STORE) && !site.headNode.originals.isEmpty()) {
            Runnable restore = site.table.empty();
            expectRefusal(Duration.ZERO, "store/lost");
            restore.run();
        }
        if (faults.contains(Fault.DAMAGED_RECORD)) {
            damage(
                    oneOf(
                            "status",
                            "digests",
                            "seals",
                            "fund-checkpoints",
                            "member-usage",
                            "job-cursor",
                            "orders",
                            "entry-totals",
                            "recent-entries",
                            "entries"),
                    event);
        }
        if (faults.contains(Fault.EVENT_LATE)) {
            late.add(event);
        } else if (!faults.contains(Fault.EVENT_MISSING) && !outage.contains(DateRange.dayOf(event.at()))) {
            if (!late.isEmpty() && random.nextBoolean()) {
                run(late.remove(), draw());
            }
            run(event, faults);
            if (faults.contains(Fault.EVENT_REPEATED) || faults.contains(Fault.COMMAND_DELAYED)) {
                run(event, draw());
            }
        }
    }

    /** A cycle mends what it can work out again. The rest comes back from a backup, after one cycle has met it. */
    private void damage(String collection, World.Event event) {
        if (!site.table.collections().contains(collection)) {
            return;
        }
        Runnable restore = site.table.damage(collection, random);
        if (collection.equals("orders")) {
            expectRefusal(Duration.ZERO, "store/damaged/orders");
            restore.run();
        } else if (collection.equals("entries")) {
            // A cycle reads the entries themselves only when it has to add them up again.
            if (site.table.collections().contains("entry-totals")) {
                site.table.damage("entry-totals", random);
            }
            CycleStatus status = new Run(site, List.of())
                    .withoutBalances()
                    .cycle(new World.Event(event.at(), Trigger.Scope.ALL))
                    .orElseThrow();
            assertThat(status.groups())
                    .filteredOn(GroupStatus::current)
                    .extracting(group -> group.group().name().toString())
                    .contains("geo", "bio")
                    .doesNotContain("chem", "phys", World.FUNDED);
            checkLimits();
            restore.run();
        }
    }

    private void expectRefusal(Duration clockError, String key) {
        Map<String, String> before = Map.copyOf(site.headNode.values);
        boolean leftLeased = site.table.isLeased();
        try {
            assertThat(new Run(site, List.of()).refusedCycle(clockError).problems())
                    .anyMatch(problem -> problem.failure() && problem.key().startsWith(key));
        } catch (LeaseHeldException held) {
            // To a clock that is behind, the lease of a run that died long ago can seem to be in force.
            assertThat(leftLeased).as("a run that died left its lease").isTrue();
            assertThat(clockError)
                    .as("the error of a clock that found the lease held")
                    .isNegative();
        }
        assertThat(site.headNode.values).as("Slurm after %s", key).isEqualTo(before);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private List<Fault> draw() {
        return random.ints(faulty ? random.nextInt(3) : 0, 0, Fault.values().length)
                .mapToObj(List.of(Fault.values())::get)
                .toList();
    }

    /** A site's first configuration has to be good. */
    private Optional<CycleStatus> run(World.Event event, List<Fault> faults) {
        site.configurationIsBad &= site.table.collections().contains("configuration");
        Run run = new Run(site, faults);
        Optional<CycleStatus> status = run.cycle(event);
        status.ifPresent(this::checkBlame);
        if (status.isEmpty()) {
            assertThat(faults).as("what could have stopped the run").isNotEmpty();
            if (!run.signalled()) {
                site.outwaitTheLease();
            }
        } else if (run.undisturbed()) {
            checkLimits();
            if (event.scope() == Trigger.Scope.ALL && run.sawEverything()) {
                weeksSeen.add(status.get().week());
                checkBalances(status.get());
            }
        }
        return status;
    }

    /** As a person would: the same command again, until it says that it is done. */
    private void retry(Consumer<StoreSession> command) {
        while (new Run(
                        site,
                        draw().stream()
                                .filter(fault -> fault != Fault.STALL_PAST_THE_LEASE)
                                .toList())
                .leased(session -> {
                    command.accept(session);
                    return true;
                })
                .isEmpty()) {
            site.outwaitTheLease();
        }
    }

    private static void post(StoreSession session, World.Posting posting) {
        Function<String, AvailableBalance> balance = group -> new AvailableBalance(
                new GroupName(group),
                new AccountName(group),
                posting.unit(),
                new DateRange(World.FIRST_DAY, World.LAST_DAY),
                Long.MAX_VALUE / 2,
                0,
                1);
        LedgerService books = new LedgerService(
                new EntryRepository(session),
                new LedgerService.EntryOrigin(posting.id(), posting.at(), "admin", "simulated"));
        posting.giver()
                .ifPresentOrElse(
                        giver -> books.transfer(balance.apply(giver), balance.apply(posting.taker()), posting.micros()),
                        () -> books.adjust(balance.apply(posting.taker()), posting.micros()));
    }

    /** AWS corrects a month within the first week of the next. */
    private void misstate(LocalDate day) {
        if (day.getMonthValue() < 12) {
            Instant closes = DateRange.startOf(day.plusMonths(1).withDayOfMonth(7));
            World.RUNNING_JOBS.forEach(group -> site.misstatements.put(
                    group + day,
                    new Site.Misstatement(
                            30 + random.nextInt(200), closes.minus(Duration.ofDays(random.nextInt(10))))));
        }
    }

    private void editByHand() {
        List<String> held = site.headNode.originals.keySet().stream()
                .filter(target -> target.matches("(account|user)_cpu.*|qos_nodes.*"))
                .toList();
        if (!held.isEmpty()) {
            String typed = site.headNode.values.compute(
                    held.get(random.nextInt(held.size())),
                    (target, old) -> random.nextBoolean() ? null : "" + random.nextInt(100_000));
            typedByHand.add(requireNonNullElse(typed, ""));
        }
    }

    private void checkBlame(CycleStatus status) {
        assertThat(status.changes())
                .as("changes that are blamed on a hand edit")
                .filteredOn(change -> change.cause() == Change.Cause.HAND_EDIT)
                .allMatch(change -> typedByHand.contains(change.from().text()));
    }

    private void checkLimits() {
        for (String group : World.PARENTS.keySet()) {
            for (String target : List.of(
                    "account_cpus " + group, "account_cpu_minutes " + group, "user_cpu_minutes " + group + "/ana")) {
                String actual = site.headNode.values.get(target);
                site.model
                        .limit(target)
                        .ifPresentOrElse(
                                limit -> assertThat(actual == null ? null : Long.valueOf(actual))
                                        .as(target)
                                        .isBetween(limit.value() - limit.slack(), limit.value() + limit.slack()),
                                () -> assertThat(actual).as(target).isNull());
            }
        }
    }

    private void checkBalances(CycleStatus status) {
        Map<String, Long> balances = new TreeMap<>();
        for (GroupStatus group : status.groups()) {
            group.under(AllocationStatus.class).stream()
                    .forEach(balance -> balances.put(
                            balance.group().toString(), balance.balance().micros()));
            group.under(PacedStatus.class).stream()
                    .forEach(pace -> balances.put(
                            pace.group().toString(), pace.available().micros()));
            group.under(FundsStatus.class).stream()
                    .forEach(funds -> balances.put(
                            funds.group().toString(), funds.available().micros()));
        }
        assertThat(balances).isEqualTo(site.model.balances);
    }

    private void checkEntries() {
        Collection<LedgerEntry> entries = new Run(site, List.of())
                .leased(session -> new EntryRepository(session).all())
                .orElseThrow();
        assertThat(entries.stream().filter(entry -> entry.jobs().isEmpty()).map(LedgerEntry::id))
                .containsExactlyElementsOf(site.model.postings.keySet());
        assertThat(entries.stream().flatMap(entry -> entry.jobs().stream()))
                .as("refunded attempts")
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    private void checkMail() {
        Set<Email> distinct = new HashSet<>(site.letters);
        assertThat(site.letters.size() - distinct.size())
                .as("repeated letters")
                .isLessThanOrEqualTo(site.excusesForRepeats);
        DateTimeFormatter date = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
        assertThat(distinct.stream()
                        .flatMap(letter ->
                                WEEK.matcher(letter.subject()).results().map(MatchResult::group)))
                .as("the administrator's summaries")
                .doesNotHaveDuplicates()
                .containsAll(weeksSeen.stream()
                        .map(monday -> "week of " + date.format(monday))
                        .toList());
        for (String owner : List.of("geo@example.org", "chem@example.org")) {
            assertThat(distinct.stream()
                            .filter(letter -> letter.to().text().equals(owner))
                            .map(letter -> DateRange.mondayOf(DateRange.dayOf(letter.date()))))
                    .as("the weeks in which %s was written to", owner)
                    .containsAll(weeksSeen);
        }
    }

    /** A QOS can go only once a first cycle has taken it off partitions. */
    private void release() {
        site.released = true;
        retry(session -> new OrderRepository(session)
                .add(new AdminOrder(
                        AdminOrder.Kind.RELEASE, null, null, Money.ZERO, null, site.instant(), "admin", "simulated")));
        for (List<Fault> faults : List.of(draw(), List.<Fault>of(), List.<Fault>of())) {
            new Run(site, faults).cycle(new World.Event(site.instant(), Trigger.Scope.ALL));
            site.outwaitTheLease();
        }
        assertThat(site.headNode.values).as("Slurm after a release").isEqualTo(World.SITES_OWN_LIMITS);
        assertThat(site.headNode.originals).isEmpty();
    }
}
