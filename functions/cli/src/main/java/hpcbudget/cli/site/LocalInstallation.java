package hpcbudget.cli.site;

import static java.util.Objects.requireNonNull;

import hpcbudget.aws.billing.PriceListCatalogue;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.stack.Billing;
import hpcbudget.cli.embedded.DumpFile;
import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.FolderMailer;
import hpcbudget.cli.embedded.SmtpMailer;
import hpcbudget.cli.embedded.SqliteLibrary;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.Doctor;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.doctor.RateDrafter;
import hpcbudget.core.app.service.ChargebackService;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.sheet.CostFile;
import hpcbudget.formats.sheet.MachineFile;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.formats.stored.StoredForms;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** An installation in the folder of its configuration file. */
public final class LocalInstallation implements Installation {
    private static final Duration LEASE = Duration.ofMinutes(15);

    private final Path folder;
    private final Optional<String> cluster;
    private final Configuration configuration;
    private final Map<String, String> environment;
    private final InstantSource clock;
    private final SqliteTable table;
    private final Blobs files;
    private final Clients clients = new Clients();
    private final Billing billing;

    public LocalInstallation(Path configFile, Map<String, String> environment, InstantSource clock) {
        this(configFile, environment, clock, Optional.empty());
    }

    public LocalInstallation(
            Path configFile, Map<String, String> environment, InstantSource clock, Optional<String> cluster) {
        this.cluster = cluster;
        this.folder = requireNonNull(configFile.toAbsolutePath().getParent());
        this.configuration = readWhileStoreLoads(configFile);
        this.environment = environment;
        this.clock = clock;
        this.table = new SqliteTable(folder.resolve(configuration.adapters().sqlite()));
        this.files = new FolderBlobs(folder.resolve(configuration.adapters().folder()));
        this.billing = new Billing(clients, configuration, connection -> Optional.empty());
    }

    /** Does ahead of time what the first read of a stored status would stop to do. */
    public static void prepareToReadStatus() {
        Json.prepareToRead(StoredForms.of(CycleStatus.class));
    }

    @Override
    public CycleStatus run(Optional<Instant> at, boolean dryRun) {
        return run(at.orElseGet(clock::instant), dryRun, mailer());
    }

    public CycleStatus run(Instant at, boolean dryRun, Mailer mailer) {
        // The ports read their files first, so bad input stops the run before anything is written.
        Ports ports = ports(mailer);
        Cycle cycle = new Cycle(configuration.settings(), ports);
        try (StoreSession session = dryRun ? new DryRunSession(store()) : store().lease(LEASE)) {
            return cycle.run(
                    session,
                    new Trigger(
                            at,
                            dryRun ? Trigger.Scope.DRY_RUN : Trigger.Scope.ALL,
                            clock.instant().plus(LEASE).minusSeconds(60),
                            warnings(ports)));
        }
    }

    @Override
    public List<Check> examine() {
        Ports ports = ports(outbox());
        Doctor doctor = new Doctor(configuration.settings(), ports, read(), today());
        List<Check> checks = new ArrayList<>(List.of(new Check("The configuration is valid", warnings(ports))));
        checks.addAll(billing.checks(DateRange.dayOf(clock.instant())));
        configuration.adapters().smtp().ifPresent(server -> checks.add(new SmtpMailer(server, folder).check()));
        checks.addAll(doctor.examine());
        return checks;
    }

    @Override
    public RateDraft draftRates() {
        return RateDrafter.draft(configuration.settings(), ports(outbox()), read(), today(), cluster);
    }

    @Override
    public Optional<String> cluster() {
        return cluster;
    }

    @Override
    public String caller() {
        return environment.getOrDefault("SUDO_USER", System.getProperty("user.name"));
    }

    @Override
    public InstantSource clock() {
        return clock;
    }

    @Override
    public Settings settings() {
        return configuration.settings();
    }

    @Override
    public Chargeback chargeback(YearMonth month, Optional<Instant> at) {
        return new ChargebackService(settings(), ports(outbox()), read(), DateRange.dayOf(at.orElseGet(clock::instant)))
                .of(month);
    }

    @Override
    public JsonStore store() {
        return new JsonStore(new ReleasedAtExit(table), files, clock);
    }

    public Mailer outbox() {
        return new FolderMailer(folder.resolve(configuration.adapters().outbox()));
    }

    private Mailer mailer() {
        return configuration
                .adapters()
                .smtp()
                .<Mailer>map(server -> new SmtpMailer(server, folder))
                .orElseGet(this::outbox);
    }

    @Override
    public void close() {
        table.close();
    }

    /** In a new process the two take about as long as each other, so each gets a core. */
    private static Configuration readWhileStoreLoads(Path configFile) {
        CompletableFuture<Void> loaded = CompletableFuture.runAsync(() -> {
            SqliteLibrary.prepare();
            prepareToReadStatus();
        });
        try {
            return new ConfigFile(configFile).read(Configuration.RunLocation.THIS_MACHINE);
        } finally {
            loaded.join();
        }
    }

    private Ports ports(Mailer mailer) {
        AdapterConfig adapters = configuration.adapters();
        Optional<CostSource> costs = adapters.costFile()
                .<CostSource>map(name -> new CostFile(InputFile.read(folder.resolve(name), name)))
                .or(billing::source);
        return new Ports(
                costs,
                new PriceListCatalogue(clients),
                adapters.clusters().stream().map(this::ports).toList(),
                adapters.machineFile().map(name -> new MachineFile(InputFile.read(folder.resolve(name), name))),
                mailer,
                new FileExports(files),
                clock,
                work -> new Thread(work).start());
    }

    private ClusterPorts ports(AdapterConfig.Connection connection) {
        Map<String, String> variables = new HashMap<>(environment);
        connection
                .slurmConf()
                .ifPresent(
                        file -> variables.put("SLURM_CONF", folder.resolve(file).toString()));
        if (configuration.adapters().clusters().stream()
                .anyMatch(
                        other -> !other.equals(connection) && slurmFolder(other).equals(slurmFolder(connection)))) {
            variables.put("HPCBUDGET_NEIGHBOURS", "yes");
        }
        Optional<HeadNode> headNode = connection.transport() == AdapterConfig.Transport.LOCAL
                ? Optional.of(new HeadNode(
                        new LocalTransport(variables),
                        connection.kind().platform(connection.awsName().orElse("CLUSTER"))))
                : Optional.empty();
        Optional<JobSource> jobs = connection
                .dump()
                .<JobSource>map(dump -> new DumpFile(
                        folder.resolve(dump.file()),
                        dump,
                        configuration.settings().on(connection.name()).pricing().rates()))
                .or(() -> headNode);
        return new ClusterPorts(
                connection.name(),
                headNode.map(Cluster.class::cast),
                jobs,
                billing.queueTags(connection.name()),
                billing.instances(connection.name(), headNode, clock));
    }

    /** The folder in which the head-node script keeps its own. */
    private Optional<Path> slurmFolder(AdapterConfig.Connection connection) {
        return connection
                .slurmConf()
                .or(() -> Optional.ofNullable(environment.get("SLURM_CONF")))
                .or(() -> Optional.of("/etc/slurm/slurm.conf"))
                .filter(unused -> connection.transport() == AdapterConfig.Transport.LOCAL)
                .map(file -> folder.resolve(file).resolve("../..").normalize());
    }

    private List<Problem> warnings(Ports ports) {
        List<Problem> ofBill = ports.costs().orElse(null) instanceof CostFile file ? file.warnings() : List.of();
        List<Problem> ofMachines =
                ports.machines().orElse(null) instanceof MachineFile file ? file.warnings() : List.of();
        return Stream.of(configuration.warnings(), ofBill, ofMachines)
                .flatMap(List::stream)
                .toList();
    }
}
