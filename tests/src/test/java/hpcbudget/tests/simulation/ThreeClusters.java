package hpcbudget.tests.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.DateRange;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;

/** Three clusters with different prices under one budget and one cap on cores, whose jobs obey the limits that cycles leave. It knows the true balances. */
final class ThreeClusters implements InstantSource {
    static final List<String> GROUPS = List.of("geo", "bio");
    static final int DAYS = 14;

    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    /** With the grants, about half of what the jobs would cost, so that the balance binds. */
    private static final long BUDGET_CENTS = 40_000;

    private static final long GRANT_CENTS = 70_000;
    private static final List<Integer> GRANT_DAYS = List.of(3, 6, 9, 12);
    private static final int MAX_CORES = 12;

    final Random random;
    final List<SchedulingCluster> clusters;
    final MemoryTable table = new MemoryTable();
    final Map<String, byte[]> blobs = new HashMap<>();
    final List<Runnable> delayedCommands = new ArrayList<>();
    final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
    final Settings settings;
    int raises;

    private final Map<String, Long> limitsSeen = new HashMap<>();
    private long now = DateRange.startOf(FIRST_DAY).getEpochSecond();

    ThreeClusters(long seed) {
        random = new Random(seed);
        Map<String, String> parents = Map.of("geo", "root", "bio", "root");
        clusters = List.of(
                new SchedulingCluster("cpu", 1, 2, parents, this),
                new SchedulingCluster("gpu", 1, 7, parents, this),
                new SchedulingCluster("old", 2, 3, parents, this));
        String yaml = """
            mode: enforce
            budgets: budgets.csv
            policy: paced
            corePrice: {usdPerWeek: 168}
            paced: {start: 2025-01-01, end: 2025-01-28, maxCores: %d, grants: [%s]}
            clusters: [%s]
            """.formatted(
                        MAX_CORES,
                        GROUPS.stream()
                                .flatMap(group -> GRANT_DAYS.stream()
                                        .map(day -> "{group: %s, usd: %d, on: %s}"
                                                .formatted(group, GRANT_CENTS / 100, FIRST_DAY.plusDays(day))))
                                .collect(joining(", ")),
                        clusters.stream().map(SchedulingCluster::configuration).collect(joining(", ")));
        byte[] sheet = "group,weeklyBudget\ngeo,%1$d\nbio,%1$d\n"
                .formatted(BUDGET_CENTS / 400)
                .getBytes(UTF_8);
        settings = Configuration.read(
                        new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                        name -> new InputFile(name, sheet),
                        Configuration.RunLocation.NOWHERE)
                .settings();
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochSecond(now);
    }

    void pass(long minutes) {
        now += minutes * 60;
        check();
    }

    /** Users give up on the oldest job of a long queue. */
    void submitAJob() {
        SchedulingCluster cluster = clusters.get(random.nextInt(3));
        long asks = 20L + random.nextInt(400);
        cluster.submit(
                GROUPS.get(random.nextInt(2)),
                1 + random.nextInt(MAX_CORES * cluster.cpusPerCore),
                asks,
                1 + random.nextInt((int) asks),
                now);
        if (cluster.waiting.size() > 4) {
            cluster.waiting.remove(0);
        }
    }

    /** The rule, for after every write: if a limit has risen, the shares of it add up to no more than the whole. Then jobs start, and must never pass it. */
    void check() {
        for (String group : GROUPS) {
            if (rose("minutes " + group, cluster -> cluster.minutesLimit(group))) {
                assertThat(sum(cluster -> cluster.centsPerCpuMinute
                                * Math.max(
                                        cluster.minutesLimit(group) - cluster.countedMinutes(group, now),
                                        cluster.heldMinutes(group, now))))
                        .as("the shares of %s's balance after a raise at %s", group, instant())
                        .isLessThanOrEqualTo(grantedCents() - spentCents(group));
            }
            if (rose("cpus " + group, cluster -> cluster.cpusLimit(group))) {
                assertThat(sum(cluster ->
                                halfCores(cluster, Math.max(cluster.cpusLimit(group), cluster.busyCpus(group, now)))))
                        .as("the shares of %s's cores after a raise at %s", group, instant())
                        .isLessThanOrEqualTo(2 * MAX_CORES);
            }
        }
        clusters.forEach(cluster -> cluster.schedule(now));
        for (String group : GROUPS) {
            assertThat(freeCents(group))
                    .as("what %s's jobs leave at %s", group, instant())
                    .isNotNegative();
            assertThat(freeHalfCores(group))
                    .as("the cores that %s's jobs leave at %s", group, instant())
                    .isNotNegative();
        }
    }

    /** Those that fit what is left of the whole balance and of the whole cap. Each cluster's share is rounded to its own minutes and CPUs. */
    List<SchedulingCluster.Request> waitingThoughTheyFit() {
        return clusters.stream()
                .flatMap(cluster -> cluster.waiting.stream()
                        .filter(job -> job.cpus() * job.asks() * cluster.centsPerCpuMinute
                                        < freeCents(job.account()) * 999 / 1000
                                && halfCores(cluster, job.cpus()) <= freeHalfCores(job.account())))
                .toList();
    }

    long spentCents(String group) {
        return sum(cluster -> cluster.centsPerCpuMinute * cluster.countedMinutes(group, now));
    }

    long grantedCents() {
        return BUDGET_CENTS
                + GRANT_CENTS
                        * GRANT_DAYS.stream()
                                .filter(day -> !DateRange.dayOf(instant()).isBefore(FIRST_DAY.plusDays(day)))
                                .count();
    }

    private long freeCents(String group) {
        return grantedCents()
                - spentCents(group)
                - sum(cluster -> cluster.centsPerCpuMinute * cluster.heldMinutes(group, now));
    }

    private long freeHalfCores(String group) {
        return 2 * MAX_CORES - sum(cluster -> halfCores(cluster, cluster.busyCpus(group, now)));
    }

    private static long halfCores(SchedulingCluster cluster, long cpus) {
        return cpus * 2 / cluster.cpusPerCore;
    }

    private boolean rose(String what, ToLongFunction<SchedulingCluster> limit) {
        boolean rose = false;
        for (SchedulingCluster cluster : clusters) {
            Long before = limitsSeen.put(what + cluster.name, limit.applyAsLong(cluster));
            rose |= before != null && before < limit.applyAsLong(cluster);
        }
        raises += rose ? 1 : 0;
        return rose;
    }

    private long sum(ToLongFunction<SchedulingCluster> amount) {
        return clusters.stream().mapToLong(amount).sum();
    }
}
