package hpcbudget.tests.simulation;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.Transport;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.platform.commons.support.ReflectionSupport;

/** One process at a site with three clusters. The site checks its rule after each write that this makes, to the store or to Slurm. */
final class SharedRun {
    static final Set<Fault> FAULTS = EnumSet.of(
            Fault.CRASH_BEFORE_A_WRITE,
            Fault.CRASH_AFTER_A_WRITE,
            Fault.ANSWER_TO_A_WRITE_LOST,
            Fault.STALL_PAST_THE_LEASE,
            Fault.STORE_THROTTLED,
            Fault.TRANSFER_CUT_OFF,
            Fault.COMMAND_DELAYED,
            Fault.SLURMDBD_DOWN,
            Fault.SLURMDBD_DIES_IN_AN_APPLY);

    /** Shorter than a plan lives, so that a plan can arrive during a later cycle. */
    static final int LEASE_MINUTES = 1;

    private static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final ThreeClusters site;
    private final Map<Fault, Integer> countdowns = new EnumMap<>(Fault.class);
    private final Set<SchedulingCluster> lost = new HashSet<>();
    private boolean dead;

    /** Three clusters give a fault more chances than one does. */
    SharedRun(ThreeClusters site, Collection<Fault> faults) {
        this.site = site;
        faults.forEach(fault ->
                countdowns.put(fault, site.random.nextInt(fault.chances < 10 ? 4 * fault.chances : 2 * fault.chances)));
    }

    /** Nothing if it did not end. */
    Optional<CycleStatus> cycle() {
        Map<String, HeadNode> headNodes = site.clusters.stream()
                .collect(toMap(
                        cluster -> cluster.name,
                        cluster -> new HeadNode((verb, request) -> command(cluster, verb, request))));
        Blobs files = failing(Blobs.class, new MemoryBlobs(site.blobs));
        Ports ports = SimulatedPorts.of(Optional.empty(), headNodes, null, files, site, Runnable::run);
        try (StoreSession session = new JsonStore(failing(ItemTable.class, site.table), files, site)
                .lease(Duration.ofMinutes(LEASE_MINUTES))) {
            return Optional.of(new Cycle(site.settings, ports)
                    .run(
                            session,
                            new Trigger(
                                    site.instant(),
                                    Trigger.Scope.ALL,
                                    site.instant().plusSeconds(900),
                                    List.of())));
        } catch (Crash | UnavailableException | LeaseHeldException stopped) {
            return Optional.empty();
        }
    }

    private byte[] command(SchedulingCluster cluster, Transport.Verb verb, byte[] request) {
        if (strikes(Fault.SLURMDBD_DOWN)) {
            lost.add(cluster);
        }
        if (cluster.down || lost.contains(cluster)) {
            throw new UnavailableException("It is down.");
        }
        if (verb == Transport.Verb.APPLY && strikes(Fault.COMMAND_DELAYED)) {
            site.delayedCommands.add(() -> cluster.headNode.run(verb, request));
            throw new UnavailableException("No answer.");
        }
        if (verb == Transport.Verb.APPLY && strikes(Fault.SLURMDBD_DIES_IN_AN_APPLY)) {
            cluster.headNode.apply(SimulatedHeadNode.words(request), site.random.nextInt(4));
            site.check();
            throw new UnavailableException("slurmdbd died.");
        }
        byte[] answer = verb == Transport.Verb.APPLY
                ? write(() -> cluster.headNode.run(verb, request))
                : cluster.headNode.run(verb, request);
        return strikes(Fault.TRANSFER_CUT_OFF) ? Arrays.copyOf(answer, site.random.nextInt(answer.length)) : answer;
    }

    private <T> T write(Supplier<T> change) {
        dead = strikes(Fault.CRASH_BEFORE_A_WRITE);
        if (strikes(Fault.STALL_PAST_THE_LEASE)) {
            site.pass(LEASE_MINUTES + 1);
            new SharedRun(site, List.of()).cycle();
        }
        T result = change.get();
        site.check();
        if (!site.delayedCommands.isEmpty() && site.random.nextInt(25) == 0) {
            deliverLate(site.delayedCommands.remove(0));
        }
        dead = strikes(Fault.CRASH_AFTER_A_WRITE);
        if (strikes(Fault.ANSWER_TO_A_WRITE_LOST)) {
            throw new UnavailableException("The answer was lost.");
        }
        return result;
    }

    private void deliverLate(Runnable command) {
        try {
            command.run();
            site.check();
        } catch (UnavailableException stale) {
            assertThat(stale).hasMessageContaining("stale");
        }
    }

    private boolean strikes(Fault fault) {
        if (dead) {
            throw new Crash();
        }
        Integer left = countdowns.computeIfPresent(fault, (same, count) -> count - 1);
        if (left != null && left == -1) {
            site.struck.merge(fault, 1, Integer::sum);
            return true;
        }
        return false;
    }

    /** Any call can be throttled, and all but reads are writes. */
    private <T> T failing(Class<T> port, T real) {
        return port.cast(Proxy.newProxyInstance(
                port.getClassLoader(), new Class<?>[] {port}, (proxy, method, arguments) -> {
                    if (strikes(Fault.STORE_THROTTLED)) {
                        throw new UnavailableException("Throttled.");
                    }
                    Supplier<Object> call = () -> ReflectionSupport.invokeMethod(method, real, arguments);
                    return Set.of("get", "range").contains(method.getName()) ? call.get() : write(call);
                }));
    }

    private record MemoryBlobs(Map<String, byte[]> blobs) implements Blobs {
        @Override
        public void put(String key, byte[] content) {
            blobs.put(key, content);
        }

        @Override
        public byte[] get(String key) {
            return Optional.ofNullable(blobs.get(key)).orElseThrow(() -> new UnavailableException("No such key."));
        }

        @Override
        public void delete(String key) {
            blobs.remove(key);
        }
    }
}
