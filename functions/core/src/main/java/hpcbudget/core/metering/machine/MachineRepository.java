package hpcbudget.core.metering.machine;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Keeps every machine: those that run in one record, and the others under the day on which they ended. */
public record MachineRepository(StoreSession session) {
    /** The machines that are filed together. */
    public record Shard(List<Machine> machines) {}

    /** The days on which each shard of ended machines ran, which says whether a question needs to open it. */
    public record Spans(SortedMap<String, DateRange> byShard) {}

    private static final RecordType<Shard> SHARDS = new RecordType<>("machines", Shard.class);
    private static final RecordType<Spans> SPANS = new RecordType<>("machine-spans", Spans.class);
    private static final String RUNNING = "running";

    /** What one instance had on record, and what it is to have. */
    private record Revision(List<Machine> before, List<Machine> after) {
        Stream<Machine> differing() {
            return Stream.concat(
                    before.stream().filter(machine -> !after.contains(machine)),
                    after.stream().filter(machine -> !before.contains(machine)));
        }

        Set<String> shards() {
            return differing().map(MachineRepository::shardOf).collect(toSet());
        }
    }

    public List<Machine> running() {
        return shard(RUNNING);
    }

    /** The machines that were up on any of those days. */
    public List<Machine> on(DateRange days) {
        return shardsOn(List.of(days))
                .flatMap(name -> shard(name).stream())
                .filter(machine -> machine.firstSecond()
                                < DateRange.startOf(days.last().plusDays(1)).getEpochSecond()
                        && machine.lastSecond()
                                >= DateRange.startOf(days.first()).getEpochSecond())
                .toList();
    }

    /** The first day on which any machine is known to have been up. */
    public Optional<LocalDate> firstDay() {
        return Stream.concat(
                        spans().values().stream().map(DateRange::first),
                        running().stream()
                                .filter(machine -> machine.start().known())
                                .map(machine -> DateRange.dayOf(machine.firstSecond())))
                .min(naturalOrder());
    }

    /** Adds what the reports say to what is known. They may come twice, late and in any order. */
    public void merge(List<Machine> reports, Instant now) {
        revise(
                reports,
                now,
                (known, news) -> Stream.concat(known.stream(), news.stream()).reduce(Machine::merge).stream()
                        .toList());
    }

    /** Puts whole rows in place of the same runs, except that a running row never replaces one that has ended. */
    public void correct(List<Machine> rows, Instant now) {
        revise(rows, now, MachineRepository::corrected);
    }

    private static List<Machine> corrected(List<Machine> known, List<Machine> rows) {
        List<Machine> runs = new ArrayList<>(known);
        for (Machine row : rows) {
            if (!row.running() || runs.stream().noneMatch(run -> !run.running() && run.sameRunAs(row))) {
                runs.removeIf(row::sameRunAs);
                runs.add(row);
            }
        }
        return runs;
    }

    private void revise(List<Machine> reports, Instant now, BinaryOperator<List<Machine>> combine) {
        Map<String, List<Machine>> news =
                reports.stream().collect(groupingBy(Machine::instance, LinkedHashMap::new, toList()));
        Map<String, Set<Machine>> shards = new HashMap<>();
        shards.put(RUNNING, new LinkedHashSet<>(running()));
        Set<String> running = running().stream().map(Machine::instance).collect(toSet());
        Set<DateRange> around = reports.stream()
                .filter(report -> !running.contains(report.instance())
                        || news.getOrDefault(report.instance(), List.of()).size() > 1)
                .map(report -> daysAround(report, now))
                .collect(toSet());
        shardsOn(around).forEach(name -> shards.computeIfAbsent(name, this::editable));
        Map<String, List<Machine>> known = shards.values().stream()
                .flatMap(Set::stream)
                .filter(machine -> news.containsKey(machine.instance()))
                .collect(groupingBy(Machine::instance));

        Map<Set<String>, List<Revision>> byShards = new LinkedHashMap<>();
        news.forEach((instance, itsNews) -> {
            List<Machine> before = known.getOrDefault(instance, List.of());
            Revision revision = new Revision(before, combine.apply(before, itsNews));
            if (!revision.shards().isEmpty()) {
                byShards.computeIfAbsent(revision.shards(), unused -> new ArrayList<>())
                        .add(revision);
            }
        });
        new ValidMeterRepository(session)
                .invalidate(byShards.values().stream()
                        .flatMap(List::stream)
                        .map(revision -> change(revision, now))
                        .toList());
        SortedMap<String, DateRange> spans = new TreeMap<>(spans());
        byShards.forEach((names, revisions) -> commit(names, revisions, shards, spans));
    }

    /** A machine leaves one shard and enters another in the same commit. An instance with very many runs takes several. */
    private void commit(
            Set<String> names,
            List<Revision> revisions,
            Map<String, Set<Machine>> shards,
            SortedMap<String, DateRange> spans) {
        for (Revision revision : revisions) {
            revision.differing().forEach(machine -> {
                Set<Machine> shard = shards.computeIfAbsent(shardOf(machine), this::editable);
                if (revision.after().contains(machine)) {
                    shard.add(machine);
                } else {
                    shard.remove(machine);
                }
            });
        }
        List<Write> writes = new ArrayList<>();
        for (String name : new TreeSet<>(names)) {
            List<Machine> machines = List.copyOf(shards.getOrDefault(name, Set.of()));
            writes.add(machines.isEmpty() ? SHARDS.delete(name) : SHARDS.put(name, new Shard(machines)));
            if (!name.equals(RUNNING)) {
                machines.stream()
                        .mapToLong(Machine::firstSecond)
                        .min()
                        .ifPresent(
                                first -> spans.put(name, new DateRange(DateRange.dayOf(first), LocalDate.parse(name))));
            }
        }
        writes.add(0, SPANS.put(new Spans(new TreeMap<>(spans))));
        session.commitInPieces(writes);
    }

    /** A machine that has only ended, or changed its Spot price, leaves its earlier days as they were. */
    private static ValidMeterRepository.Change change(Revision revision, Instant now) {
        List<Machine> differing = revision.differing().toList();
        long last = Math.min(
                now.getEpochSecond(),
                differing.stream().mapToLong(Machine::lastSecond).max().orElseThrow());
        long first = differing.size() == 2
                ? firstDifference(differing.get(0), differing.get(1))
                : differing.stream().mapToLong(Machine::firstSecond).min().orElseThrow();
        return new ValidMeterRepository.Change(Math.min(first, last), last);
    }

    private static long firstDifference(Machine one, Machine other) {
        long start = Math.min(one.firstSecond(), other.firstSecond());
        if (!lasting(one).equals(lasting(other))) {
            return start;
        }
        List<MachinePrice.Step> ones = one.price().steps();
        List<MachinePrice.Step> others = other.price().steps();
        long repriced = Stream.concat(ones.stream(), others.stream())
                .filter(step -> ones.contains(step) != others.contains(step))
                .mapToLong(MachinePrice.Step::from)
                .min()
                .orElse(Long.MAX_VALUE);
        return Math.max(start, Math.min(repriced, Math.min(one.lastSecond(), other.lastSecond())));
    }

    /** Without its end, and with only its first price. */
    private static Machine lasting(Machine machine) {
        return new Machine(
                machine.instance(),
                machine.cluster(),
                machine.node(),
                machine.pool(),
                machine.zone(),
                machine.market(),
                machine.size(),
                new MachinePrice(
                        machine.price().steps().stream().limit(1).toList(),
                        machine.price().volumePerHour()),
                machine.group(),
                machine.start(),
                MachineTime.UNKNOWN);
    }

    /** Where the same machine may be filed. Sources differ about its times by minutes, and its end may have come before its start. */
    private static DateRange daysAround(Machine report, Instant now) {
        LocalDate today = DateRange.dayOf(now);
        LocalDate first =
                report.start().known() || report.end().known() ? DateRange.dayOf(report.firstSecond()) : today;
        return new DateRange(first.minusDays(1), DateRange.later(first, today).plusDays(1));
    }

    private Stream<String> shardsOn(Collection<DateRange> ranges) {
        return Stream.concat(
                Stream.of(RUNNING),
                spans().entrySet().stream()
                        .filter(span ->
                                ranges.stream().anyMatch(days -> span.getValue().overlaps(days)))
                        .map(Map.Entry::getKey));
    }

    private static String shardOf(Machine machine) {
        return machine.running()
                ? RUNNING
                : DateRange.dayOf(machine.lastSecond()).toString();
    }

    private Set<Machine> editable(String name) {
        return new LinkedHashSet<>(shard(name));
    }

    private List<Machine> shard(String name) {
        return session.get(SHARDS, name).map(Shard::machines).orElse(List.of());
    }

    private SortedMap<String, DateRange> spans() {
        return SPANS.read(session).map(Spans::byShard).orElseGet(TreeMap::new);
    }
}
