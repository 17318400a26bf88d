package hpcbudget.cli;

import hpcbudget.cli.command.Commands;
import hpcbudget.cli.terminal.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/** Runs the everyday commands on a tiny site, so that the launcher can have Java archive the classes that they load. */
public final class WarmUp {
    private static final Map<String, String> FILES = Map.of(
            "hpcbudget.yaml", """
        budgets: budgets.csv
        funds: funds.csv
        corePrice: {usdPerWeek: 10}
        members: members.csv
        paced: {start: 2025-01-01, end: 2025-12-31}
        costs: {file: costs.csv}
        clusters:
          - name: cpu
            usage: {file: jobs.txt}
            rates: {unitsPerNodeHour: 8, nodeTypes: [{name: small, partitions: [main], cpus: 8, usdPerHour: 1}]}
        mail: {from: hpc@example.org, admin: admin@example.org}
        """,
            "budgets.csv", """
        group,weeklyBudget,owner,policy
        geo,100,lee@example.org,
        bio,100,kim@example.org,paced
        art,100,eva@example.org,
        """,
            "funds.csv", """
        fund,group,amount,start,end
        nsf,geo,1000,2025-01-01,2025-12-31
        """,
            "members.csv", """
        user,group
        lee,geo
        """,
            "costs.csv", """
        date,group,cost
        2025-03-04,geo,150
        2025-03-04,,5
        """,
            "jobs.txt", """
        JobID|Account|Partition|State|Submit|Start|Elapsed|AllocTRES
        1|geo|main|COMPLETED|2025-03-04T09:00:00|2025-03-04T09:00:00|01:00:00|cpu=4,mem=8G
        """);
    private static final List<String> COMMANDS =
            List.of("--version", "run --at 2025-03-10", "status", "status geo --json", "charge jobs.txt --json");

    private WarmUp() {}

    /** Its argument is an empty folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        for (String command : COMMANDS) {
            StringWriter errors = new StringWriter();
            Console console = new Console(
                    InputStream.nullInputStream(),
                    new PrintWriter(Writer.nullWriter()),
                    new PrintWriter(errors),
                    folder,
                    Map.of(),
                    InstantSource.system());
            if (Commands.execute(console, command.split(" ", -1)) != 0) {
                throw new IllegalStateException("hpcbudget " + command + " failed: " + errors);
            }
        }
    }
}
