package hpcbudget.tests.portal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import hpcbudget.cli.command.Commands;
import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.cli.site.ServedSite;
import hpcbudget.cli.site.Serving;
import hpcbudget.cli.terminal.Console;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.portal.PortalSite;
import hpcbudget.core.app.portal.Secrets;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.Store;
import hpcbudget.portal.Portal;
import hpcbudget.portal.PortalServer;
import hpcbudget.portal.http.Origin;
import hpcbudget.portal.signin.SignIn;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small site with a cycle behind it, and its portal on loopback. The clock goes on from 12 March 2025. */
public final class PortalLab implements InstantSource, AutoCloseable {
    static final String HOSTILE_GROUP = "R&D <i>one</i>";
    static final String YAML = """
        budgets: budgets.csv
        funds: funds.csv
        members: members.csv
        paced: {start: 2025-01-01, end: 2025-12-31}
        corePrice: {usdPerWeek: 16.8}
        costs: {file: costs.csv}
        machines: {file: machines.csv, bootMinutes: 4, idleMinutes: 10}
        usage: {file: jobs.txt}
        mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}
        portal:
          finance: [finance@example.org]
        """;

    final Path folder;
    final CliSandbox commands;
    final List<RuntimeException> failures = new CopyOnWriteArrayList<>();

    private final Deque<Runnable> teardown = new ArrayDeque<>();
    private volatile Duration offset = Duration.between(Instant.now(), Instant.parse("2025-03-12T09:00:00Z"));
    private String url = "";

    public PortalLab(Path folder) {
        this.folder = folder;
        commands = new CliSandbox(folder, Map.of(), this)
                .write("hpcbudget.yaml", YAML)
                .write("budgets.csv", """
        group,weeklyBudget,owner,deputy,policy,parent,account
        geo,,pi@example.org,deputy@example.org,,,
        cs101,,lecturer@example.org,,,,
        sciences,5000,dean@example.org,,,,
        biology,700,other@example.org,,,sciences,
        R&D <i>one</i>,500,rd@example.org,,paced,,rd
        """)
                .write("funds.csv", """
        fund,group,amount,start,end,code,perUser
        nsf,geo,1000,2025-01-01,2025-03-31,=NSF-111,
        nih,geo,5000,2025-01-01,2025-12-31,NIH-222,
        spring,cs101,3000,2025-01-01,2025-05-01,,50
        """)
                .write("members.csv", """
        user,group,email
        ana,geo,ana@example.org
        leopold,geo,leopold@example.org
        cal,cs101,cal@example.org
        kimberly,biology,kimberly@example.org
        """)
                .write("costs.csv", """
        date,group,cost
        2025-02-10,geo,200
        2025-02-11,biology,300
        2025-03-03,geo,107.20
        2025-03-04,geo,53.60
        2025-03-05,cs101,53.60
        2025-03-06,biology,53.60
        2025-03-11,biology,1
        """)
                .write("machines.csv", """
        instance,node,queue,group,cpus,usdPerHour,start,end
        i-1,n1,std,geo,48,48,2025-03-03T10:00:00,2025-03-03T12:14:00
        i-2,n1,std,geo,48,24,2025-03-04T10:00:00,2025-03-04T12:14:00
        i-3,n1,std,cs101,48,24,2025-03-05T10:00:00,2025-03-05T12:14:00
        i-4,n1,std,biology,48,24,2025-03-06T10:00:00,2025-03-06T12:14:00
        """)
                .write("jobs.txt", """
        JobID|Account|User|Partition|State|Start|End|ElapsedRaw|AllocTRES|NodeList
        101|geo|ana|std|COMPLETED|2025-03-03T10:04:00|2025-03-03T12:04:00|7200|cpu=12,node=1|n1
        102|geo|leopold|std|COMPLETED|2025-03-04T10:04:00|2025-03-04T12:04:00|7200|cpu=48,node=1|n1
        103|cs101|cal|std|COMPLETED|2025-03-05T10:04:00|2025-03-05T12:04:00|7200|cpu=48,node=1|n1
        104|biology|kimberly|std|FAILED|2025-03-06T10:04:00|2025-03-06T12:04:00|7200|cpu=48,node=1|n1
        """);
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(offset);
    }

    PortalLab letTimePass(Duration time) {
        offset = offset.plus(time);
        return this;
    }

    /** Adds a line to the bill, which the next cycle reads. */
    PortalLab bill(String day, String group, int usd) {
        commands.write("costs.csv", Shell.read(folder.resolve("costs.csv")) + day + "," + group + "," + usd + "\n");
        return this;
    }

    public PortalLab cycle() {
        commands.run("run").output();
        return this;
    }

    /** Changes wait until the test runs a cycle. */
    PortalLab serveWithoutCycles(Function<Origin, SignIn> signIn) throws IOException {
        ServedSite site = ServedSite.withoutCycles(this::open);
        teardown.push(site::close);
        return serve(site, signIn);
    }

    /** With a store that the caller has put together. */
    public PortalLab serveFrom(Store store) throws IOException {
        ServedSite site = ServedSite.withoutCycles(this::open);
        teardown.push(site::close);
        return serve(
                new PortalSite() {
                    @Override
                    public Store store() {
                        return store;
                    }

                    @Override
                    public InstantSource clock() {
                        return site.clock();
                    }

                    @Override
                    public Secrets secrets() {
                        return site.secrets();
                    }

                    @Override
                    public Settings settings() {
                        throw new AssertionError("reading the sheets takes longer the larger the site is");
                    }

                    @Override
                    public Chargeback chargeback(YearMonth month) {
                        return site.chargeback(month);
                    }

                    @Override
                    public void startCycle() {}
                },
                origin -> SignIn.NONE);
    }

    private PortalLab serve(PortalSite site, Function<Origin, SignIn> signIn) throws IOException {
        PortalServer server = new PortalServer(Serving.address("127.0.0.1", 0));
        teardown.push(server::close);
        url = "http://127.0.0.1:" + server.port();
        server.start(new Portal(site, new Origin(url), signIn.apply(new Origin(url)), failures::add)::answer);
        return this;
    }

    /** Runs a command that serves, until the lab is closed. */
    PortalLab serveBy(String command, Map<String, String> environment) {
        StringWriter told = new StringWriter();
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintWriter(Writer.nullWriter()),
                new PrintWriter(told),
                folder,
                environment,
                this);
        Thread thread = new Thread(() -> Commands.execute(console, (command + " --port 0").split(" ", -1)));
        thread.start();
        teardown.push(() -> {
            thread.interrupt();
            await().atMost(Duration.ofMinutes(2)).until(() -> !thread.isAlive());
            assertThat(told.toString()).doesNotContain("error");
        });
        await().atMost(Duration.ofMinutes(5)).until(() -> told.toString().contains("Ctrl-C") || !thread.isAlive());
        url = Pattern.compile("http://[\\d.]+:\\d+")
                .matcher(told.toString())
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(told.toString()))
                .group();
        return this;
    }

    String url() {
        return url;
    }

    LocalInstallation open() {
        return new LocalInstallation(folder.resolve("hpcbudget.yaml"), Map.of(), this);
    }

    Client nobody() {
        return new Client(url, Map.of());
    }

    Client token(String name) {
        return nobody().with(
                        "Authorization",
                        "Bearer "
                                + commands.run("token " + name + "@example.org")
                                        .output()
                                        .strip());
    }

    public Client session(String name) {
        try (LocalInstallation site = open()) {
            return nobody().with(
                            "Cookie",
                            "hpcbudget-session="
                                    + site.credentials()
                                            .session(new EmailAddress(name + "@example.org"))
                                            .secret());
        }
    }

    @Override
    public void close() {
        teardown.forEach(Runnable::run);
        assertThat(failures).isEmpty();
    }

    /** Replaces the site with that many groups of one size, g0 and so on, each of which has spent more than the one before. */
    public PortalLab withGroups(int groups, boolean spending) {
        commands.write(
                        "hpcbudget.yaml",
                        "budgets: budgets.csv\ncorePrice: {usdPerWeek: 16.8}\ncosts: {file: costs.csv}\npaced: {start: 2025-01-01, end: 2025-12-31}\nportal: {administrators: [admin@example.org]}\n")
                .write(
                        "budgets.csv",
                        IntStream.range(0, groups)
                                .mapToObj(group -> "g%1$d,500,g%1$d@example.org,%2$s\n"
                                        .formatted(group, group < 900 && group % 3 == 1 ? "paced" : "core-limit"))
                                .collect(joining("", "group,weeklyBudget,owner,policy\n", "")))
                .write(
                        "costs.csv",
                        Stream.of("2025-02-10", "2025-03-05", "2025-03-11")
                                .flatMap(day -> spending
                                        ? IntStream.range(0, groups)
                                                .mapToObj(group -> day + ",g" + group + ","
                                                        + BigDecimal.valueOf(60L * group, 2) + "\n")
                                        : Stream.of(day + ",g0,0\n"))
                                .collect(joining("", "date,group,cost\n", "")));
        return this;
    }
}
