package hpcbudget.formats.sheet;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MachineSource;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.Table;
import hpcbudget.formats.table.TableLayout;
import hpcbudget.formats.table.TableRow;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Machines in a table, one row for each run of an instance. A machine that a later file leaves out stays on record. */
public final class MachineFile implements MachineSource {
    /** Dearer than any machine that is sold, and low enough for a year of it to be counted exactly. */
    private static final Money DEAREST = Money.of("100000");

    private static final Column<String> INSTANCE =
            Column.text("instance").required().or("instanceid");
    private static final Column<String> NODE =
            Column.text("node").requiredInHeader().or("nodename");
    private static final Column<Long> CPUS = Column.count("cpus").required().or("v?cpus?");
    private static final Column<Money> PRICE =
            Column.amount("usdPerHour").required().or("priceperhour", "hourlyprice");
    private static final Column<Instant> START = Column.time("start").required().or("started|starttime|launchtime");
    private static final Column<Instant> END =
            Column.time("end").requiredInHeader().or("ended|endtime");
    private static final Column<String> GROUP = GroupColumn.headed(Column.text("group"));
    private static final Column<String> CLUSTER = Column.text("cluster");
    private static final Column<String> QUEUE = Column.text("queue").or("partition");
    private static final Column<String> INSTANCE_TYPE = Column.text("instanceType");
    private static final Column<Market> MARKET = Column.text("market", MachineFile::market);
    private static final Column<BigDecimal> MEMORY = Column.number("memoryGb").or("memorygib");
    private static final Column<Long> GPUS = Column.count("gpus").or("gpu");
    private static final TableLayout LAYOUT = TableLayout.of(
            SizeLimit.RECORD,
            INSTANCE,
            NODE,
            CPUS,
            PRICE,
            START,
            END,
            GROUP,
            CLUSTER,
            QUEUE,
            INSTANCE_TYPE,
            MARKET,
            MEMORY,
            GPUS);

    private record Listed(long line, Machine machine) {}

    private final Table.Result<Machine> table;

    public MachineFile(InputFile file) {
        Map<String, List<Listed>> byInstance = new HashMap<>();
        this.table = LAYOUT.read(file).map(row -> {
            Machine machine = machine(row);
            List<Listed> runs = byInstance.computeIfAbsent(machine.instance(), unused -> new ArrayList<>(1));
            runs.forEach(earlier -> requireAgreement(row, machine, earlier));
            runs.add(new Listed(row.line(), machine));
            return machine;
        });
    }

    /** What was passed over. */
    public List<Problem> warnings() {
        return table.warnings().stream()
                .map(text -> Problem.warning("machine-file/" + text, "The file of machines needs a look", text))
                .toList();
    }

    @Override
    public List<Machine> read() {
        return table.rows();
    }

    private static Machine machine(TableRow row) {
        Instant start = row.get(START);
        Optional<Instant> end = row.optional(END);
        if (end.filter(start::isAfter).isPresent()) {
            throw row.error("the machine ends at " + end.get() + ", before it starts at " + start
                    + "; correct the times, or leave the end empty while it runs");
        }
        if (row.name(NODE).isEmpty() && row.name(GROUP).isEmpty()) {
            throw row.error("the node is missing; give the name that Slurm's jobs have in their NodeList");
        }
        Money price = row.get(PRICE);
        if (price.micros() < 0 || price.exceeds(DEAREST)) {
            throw row.error(price + " is not a machine's price for an hour; give one from $0 to " + DEAREST);
        }
        return new Machine(
                row.get(INSTANCE),
                row.name(CLUSTER),
                row.name(NODE),
                new NodePool(row.name(QUEUE), "", row.name(INSTANCE_TYPE)),
                "",
                row.optional(MARKET).orElse(Market.UNKNOWN),
                size(row),
                MachinePrice.flat(price),
                row.name(GROUP),
                MachineTime.exact(start),
                end.map(MachineTime::exact).orElse(MachineTime.UNKNOWN));
    }

    private static MachineSize size(TableRow row) {
        BigDecimal memoryGb = row.optional(MEMORY).orElse(BigDecimal.ZERO);
        if (row.get(CPUS) == 0) {
            throw row.error("the machine has no CPUs; give as many as Slurm counts for its node");
        }
        if (memoryGb.signum() < 0 || memoryGb.compareTo(BigDecimal.valueOf(1_000_000)) > 0) {
            throw row.error(memoryGb.toPlainString() + " is not a machine's memory; give it in GB, or leave it empty");
        }
        return new MachineSize(
                row.get(CPUS),
                memoryGb.multiply(BigDecimal.valueOf(1024)).longValue(),
                row.optional(GPUS).orElse(0L));
    }

    /** A log may list a machine once while it runs, and again when it has ended. */
    private static void requireAgreement(TableRow row, Machine machine, Listed earlier) {
        Machine other = earlier.machine();
        if (machine.sameRunAs(other)
                && !machine.equals(other)
                && (machine.running() == other.running() || !machine.start().equals(other.start()))) {
            throw row.error("line " + earlier.line() + " has " + Text.quote(machine.instance())
                    + " running at the same time, with other details; remove one of the two, or correct its times");
        }
    }

    private static Market market(String cell) {
        return switch (cell.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "")) {
            case "ondemand" -> Market.ON_DEMAND;
            case "spot" -> Market.SPOT;
            case "reserved", "reservation", "capacityreservation" -> Market.RESERVATION;
            case "capacityblock" -> Market.CAPACITY_BLOCK;
            default ->
                throw new IllegalArgumentException(Text.quote(cell)
                        + " is not a market; write on-demand, spot, reservation or capacity-block, or leave it empty");
        };
    }
}
