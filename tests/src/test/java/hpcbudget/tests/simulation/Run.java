package hpcbudget.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.aws.stack.AcceptedConfiguration;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.Item;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.Transport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** One process. It reaches the site only through ports that can fail, and tells the model what it has really committed. */
final class Run {
    static final Duration LEASE = Duration.ofMinutes(15);

    private static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Site site;
    private final Map<Fault, Integer> countdowns = new EnumMap<>(Fault.class);
    private final Map<String, Runnable> onCommit = new HashMap<>();

    /** The sources of which this run has only part, by the collection of their cursor. */
    private final Set<String> partial = new HashSet<>();

    private String reading = "";
    private String holder = "none";
    private boolean toDecide;

    private boolean dead;
    private boolean signalled;
    private boolean slurmdbdIsDown;
    private boolean disturbed;
    private boolean letterUnnoted;

    Run(Site site, Collection<Fault> faults) {
        this.site = site;
        faults.stream()
                .filter(fault -> fault.chances > 0)
                .forEach(fault -> countdowns.put(fault, site.random.nextInt(fault.chances)));
    }

    /** The production cycle, as the function runs it. Nothing if it did not end. */
    Optional<CycleStatus> cycle(World.Event event) {
        int edits = site.edits;
        toDecide = event.scope() == Trigger.Scope.ALL;
        onCommit.put("configuration", () -> site.model.configurationAccepted(edits));
        onCommit.put("turn", () -> site.model.cycleBegan(event.at()));
        onCommit.put("proposals", this::decided);

        HeadNode headNode = new HeadNode(this::command);
        Ports ports = SimulatedPorts.of(new MeteredBill(this::bill), headNode, this::send, new Files(), site);
        return leased(session -> {
            AcceptedConfiguration accepted = AcceptedConfiguration.of(session, site::uploadedConfiguration);
            CycleStatus status = new Cycle(accepted.configuration().settings(), ports)
                    .run(
                            session,
                            new Trigger(
                                    event.at(), event.scope(), site.instant().plus(LEASE), accepted.problems()));
            decided();
            return status;
        });
    }

    /** A cycle from the command line, of which the model hears nothing, because it must decide nothing. */
    CycleStatus refusedCycle(Duration clockError) {
        InstantSource clock = InstantSource.offset(site, clockError);
        Ports ports = SimulatedPorts.of(
                new MeteredBill(this::bill), new HeadNode(site.headNode), this::send, new Files(), clock);
        Settings settings = site.configuration(false).configuration().settings();
        try (StoreSession session = new JsonStore(site.table, new Files(), clock).lease(LEASE)) {
            return new Cycle(settings, ports)
                    .run(
                            session,
                            new Trigger(
                                    clock.instant(),
                                    Trigger.Scope.ALL,
                                    clock.instant().plus(LEASE),
                                    List.of()));
        }
    }

    <T> Optional<T> leased(Function<StoreSession, T> work) {
        try (StoreSession session = new JsonStore(new Table(), new Files(), site).lease(LEASE)) {
            return Optional.of(work.apply(session));
        } catch (Crash | UnavailableException | LeaseHeldException stopped) {
            return Optional.empty();
        } finally {
            site.excusesForRepeats += letterUnnoted ? 1 : 0;
        }
    }

    /** Whether nothing kept it from making Slurm right. */
    boolean undisturbed() {
        return !disturbed;
    }

    /** Whether it was told to end, and so has left no lease behind. */
    boolean signalled() {
        return signalled;
    }

    /** For a run that cannot work out balances. */
    Run withoutBalances() {
        partial.add("job-cursor");
        return this;
    }

    boolean sawEverything() {
        return partial.isEmpty();
    }

    private void decided() {
        if (toDecide && site.table.isHeldBy(holder)) {
            site.model.decide(site.instant(), !partial.contains("cost-cursor"), !partial.contains("job-cursor"));
        }
        toDecide = false;
    }

    private boolean strikes(Fault fault) {
        if (dead) {
            throw new Crash();
        }
        Integer left = countdowns.computeIfPresent(fault, (same, count) -> count - 1);
        if (left == null || left != -1) {
            return false;
        }
        site.count(fault);
        return true;
    }

    private void failIf(Fault fault, String source) {
        if (strikes(fault)) {
            throw failure(fault, source);
        }
    }

    private UnavailableException failure(Fault fault, String source) {
        disturbed |= fault != Fault.BILL_THROTTLED && fault != Fault.MAIL_THROTTLED;
        partial.add(source);
        return new UnavailableException(fault + ".");
    }

    /** Every change to the world outside goes through here. */
    private <T> T write(Supplier<T> change) {
        dead = strikes(Fault.CRASH_BEFORE_A_WRITE);
        if (site.table.isHeldBy(holder) && strikes(Fault.SECOND_RUN_AT_ONCE)) {
            assertThat(rival()).as("a second run while the lease is held").isEmpty();
        }
        if (site.table.isHeldBy(holder) && strikes(Fault.SIGNAL)) {
            // The shutdown hook gives the lease up, and the process goes on for a moment.
            disturbed = true;
            site.table.release(holder);
            signalled = true;
        }
        if (strikes(Fault.STALL_PAST_THE_LEASE)) {
            disturbed = true;
            site.outwaitTheLease();
            assertThat(rival()).as("a run after the lease ran out").isPresent();
        }
        T result = change.get();
        dead = strikes(Fault.CRASH_AFTER_A_WRITE);
        failIf(Fault.ANSWER_TO_A_WRITE_LOST, reading);
        return result;
    }

    private Optional<CycleStatus> rival() {
        return new Run(site, List.of()).cycle(new World.Event(site.instant(), Trigger.Scope.ALL));
    }

    private byte[] command(Transport.Verb verb, byte[] request) {
        boolean applying = verb == Transport.Verb.APPLY;
        String source = applying ? "" : "job-cursor";
        slurmdbdIsDown |= strikes(Fault.SLURMDBD_DOWN);
        if (slurmdbdIsDown) {
            throw failure(Fault.SLURMDBD_DOWN, source);
        }
        byte[] answer = applying ? apply(request) : site.headNode.run(verb, request);
        if (!site.delayedCommands.isEmpty() && site.random.nextInt(3) == 0) {
            disturbed |= site.deliverADelayedCommand();
        }
        if (strikes(Fault.TRANSFER_CUT_OFF)) {
            disturbed = true;
            partial.add(source);
            return Arrays.copyOf(answer, site.random.nextInt(answer.length));
        }
        return answer;
    }

    private byte[] apply(byte[] request) {
        // Proposals that have not changed are not written again.
        decided();
        List<List<String>> plan = SimulatedHeadNode.words(request);
        plan.stream()
                .filter(line -> line.get(0).equals("set")
                        && line.get(1).matches("account_cpu.*|user_cpu_minutes")
                        && !site.released)
                .forEach(line -> assertThat(line.get(3))
                        .as("the value sent for %s", SimulatedHeadNode.key(line))
                        .isEqualTo(site.model
                                .limit(SimulatedHeadNode.key(line))
                                .map(limit -> "" + limit.value())
                                .orElse("-")));
        if (strikes(Fault.COMMAND_DELAYED)) {
            site.delayedCommands.add(request);
            throw failure(Fault.COMMAND_DELAYED, "");
        }
        if (strikes(Fault.SLURMDBD_DIES_IN_AN_APPLY)) {
            site.headNode.apply(plan, site.random.nextInt(4));
            throw failure(Fault.SLURMDBD_DIES_IN_AN_APPLY, "");
        }
        return write(() -> site.headNode.run(Transport.Verb.APPLY, request));
    }

    private void send(Email letter) {
        failIf(Fault.MAIL_THROTTLED, "");
        letterUnnoted = write(() -> {
            site.excusesForRepeats += letterUnnoted ? 1 : 0;
            letterUnnoted = true;
            return site.letters.add(letter);
        });
    }

    private List<CostLine> bill(DateRange days) {
        failIf(Fault.BILL_THROTTLED, "cost-cursor");
        List<CostLine> lines = site.bill(days);
        onCommit.put("cost-cursor", () -> site.model.billRecorded(days, lines));
        return lines;
    }

    private final class Table implements ItemTable {
        @Override
        public Optional<Item> get(String collection, String key) {
            reading = collection.endsWith("-cursor") ? collection : reading;

            failIf(Fault.STORE_THROTTLED, reading);
            return site.table.get(collection, key);
        }

        @Override
        public List<Item> range(String collection, String firstKey, String lastKey) {
            failIf(Fault.STORE_THROTTLED, reading);
            return site.table.range(collection, firstKey, lastKey);
        }

        @Override
        public SortedSet<String> collections() {
            return site.table.collections();
        }

        @Override
        public boolean acquire(String taker, Instant now, Instant until) {
            holder = taker;
            return write(() ->
                    site.table.acquire(taker, site.instant(), site.instant().plus(Duration.between(now, until))));
        }

        @Override
        public boolean insert(Item item) {
            return write(() -> site.table.insert(item));
        }

        @Override
        public boolean commit(String writer, List<Item> items) {
            failIf(Fault.STORE_THROTTLED, reading);
            return write(() -> {
                boolean made = site.table.commit(writer, items);
                items.stream()
                        .filter(item -> made)
                        .map(Item::collection)
                        .distinct()
                        .forEach(collection ->
                                onCommit.getOrDefault(collection, () -> {}).run());
                letterUnnoted &= !(made
                        && items.stream().anyMatch(item -> item.collection().equals("outbox") && item.isDeletion()));
                return made;
            });
        }

        @Override
        public void release(String leaver) {
            failIf(Fault.STORE_THROTTLED, reading);
            site.table.release(leaver);
        }
    }

    private final class Files implements Blobs {
        @Override
        public void put(String key, byte[] content) {
            write(() -> site.blobs.put(key, content));
        }

        @Override
        public byte[] get(String key) {
            failIf(Fault.STORE_THROTTLED, reading);
            assertThat(site.blobs.containsKey(key) || !site.table.isHeldBy(holder))
                    .as("%s is there", key)
                    .isTrue();
            return Optional.ofNullable(site.blobs.get(key)).orElseThrow(() -> new UnavailableException("No such key."));
        }

        @Override
        public void delete(String key) {
            write(() -> site.blobs.remove(key));
        }
    }
}
