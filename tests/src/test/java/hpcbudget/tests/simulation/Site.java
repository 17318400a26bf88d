package hpcbudget.tests.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.report.mail.Email;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import hpcbudget.slurm.Transport;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;

/** Everything that outlives a run. */
final class Site implements InstantSource {
    /** Until it is corrected, a group's bill for a day is this share of the truth. */
    record Misstatement(int percent, Instant corrected) {}

    final World world;
    final Model model;
    final MemoryTable table = new MemoryTable();
    final Map<String, byte[]> blobs = new HashMap<>();
    final SimulatedHeadNode headNode;
    final List<Email> letters = new ArrayList<>();
    final Queue<byte[]> delayedCommands = new ArrayDeque<>();
    final Map<String, Misstatement> misstatements = new HashMap<>();
    final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
    final Random random;

    int edits;
    boolean configurationIsBad;
    boolean released;

    /** The runs that were stopped between sending a letter and noting it. */
    int excusesForRepeats;

    private final Map<String, ConfigurationFiles.Checked> checked = new HashMap<>();
    private final Map<String, long[]> finalBill = new TreeMap<>();
    private Instant now = Instant.EPOCH;

    Site(World world, Random random) {
        this.world = world;
        this.random = random;
        this.model = new Model(world);
        this.headNode = new SimulatedHeadNode(World.PARENTS, world, this);
        headNode.values.putAll(World.SITES_OWN_LIMITS);
        World.RUNNING_JOBS.forEach(group -> finalBill.put(group, world.finalBill(group)));
    }

    @Override
    public Instant instant() {
        return now;
    }

    void waitUntil(Instant time) {
        now = Collections.max(List.of(now, time));
    }

    void outwaitTheLease() {
        now = now.plus(Run.LEASE).plusSeconds(1);
    }

    void count(Fault fault) {
        struck.merge(fault, 1, Integer::sum);
    }

    /** Half of a day's bill arrives when it ends, and the rest a day later. */
    List<CostLine> bill(DateRange days) {
        List<CostLine> lines = new ArrayList<>();
        for (LocalDate day : days.within(
                        new DateRange(World.FIRST_DAY, DateRange.dayOf(now).minusDays(1)))
                .days()) {
            finalBill.forEach((group, amounts) -> {
                Misstatement wrong = misstatements.get(group + day);
                long percent = day.plusDays(1).equals(DateRange.dayOf(now))
                        ? 50
                        : wrong != null && now.isBefore(wrong.corrected()) ? wrong.percent() : 100;
                lines.add(new CostLine(day, group, new Money(amounts[Model.index(day)] * percent / 100)));
            });
        }
        return lines;
    }

    ConfigurationFiles.Checked uploadedConfiguration() {
        return configuration(configurationIsBad);
    }

    ConfigurationFiles.Checked configuration(boolean bad) {
        String sheet = world.sheet(edits) + (bad ? "bio,lots\n" : "");
        String yaml = world.yaml(edits);
        String funds = world.funds(edits);
        return checked.computeIfAbsent(
                yaml + sheet + funds,
                unused -> ConfigurationFiles.check(
                        new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                        name -> new InputFile(name, (name.equals("funds.csv") ? funds : sheet).getBytes(UTF_8))));
    }

    /** Whether the head node took it. */
    boolean deliverADelayedCommand() {
        try {
            headNode.run(Transport.Verb.APPLY, delayedCommands.remove());
            return true;
        } catch (UnavailableException refused) {
            return false;
        }
    }
}
