package hpcbudget.tests.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pins what the commands print, send and store. {@link Transcripts#run} says how to read the lists of commands. */
class GoldenTest {
    private static final String COMMANDS =
            "demo,serve,token,init,config,config check,config push,config schema,doctor,run,status,history,usage,"
                    + "charge,rates,rates suggest,statement,adjust,transfer,refund,explain,quote,boost,freeze,unfreeze,retire,release,"
                    + "resume,audit,resize,resize reset,report,replay,chargeback,import,export,restore,completion";

    private static final String YAML = """
            mode: enforce
            budgets: budgets.csv
            corePrice: {usdPerWeek: 23.688}
            coreLimit: {floor: 2}
            costs: {file: costs.csv, split: jobs, idle: separate}
            cluster: {transport: local, cpusPerCore: 1}
            mail: {from: hpc@example.org, admin: admin@example.org, userDomain: example.org}
            paced: {start: 2025-01-01, end: 2025-12-31, grants: [{group: materials, usd: 250, on: 2025-02-10}]}
            userLimits: [{group: climate, user: lee, maxCores: 16}]
            resize: {partitions: [main], maxWorkers: 144}
            rates:
              unitsPerNodeHour: 36
              nodeTypes:
                - {name: standard, partitions: [main], cpus: 36, memoryGb: 72}
                - {name: gpu, partitions: [gpu], cpus: 36, gpus: 4, factor: 3}
                - {name: gpu, partitions: [gpu], cpus: 36, gpus: 4, factor: 2.5, from: 2025-02-15}
            allocationRules: {refundNodeFailures: true}
            allocations:
              - {group: geo, cores: 10, start: 2025-01-01, end: 2025-12-31, burst: 3, owner: geo@example.org}
              - {group: bio, cores: 4, start: 2025-01-01, end: 2025-04-05, storageTb: 2}
              - {group: old, cores: 2, start: 2025-01-01, end: 2025-02-28, owner: old@example.org}
            """;

    private static final String SHEET = """
            group,weeklyBudget,policy,owner,deputy,parent,costCentre,mode,maxCores
            science,2500,,dean@example.org,office@example.org,,CC1,,
            climate,2000,,earth@example.org,,science,CC1,,
            astro,800,,physics@example.org,,science,CC2,,
            materials,600,paced,physics@example.org,,,CC2,,24
            chem,500,paced,chem@example.org,,,CC3,,
            bio,300,paced,bio@example.org,,,,,
            watch,100,,watch@example.org,,,,observe,
            ghost,100,,,,,,,
            """;

    private static final String QUEUE = """
            303 geo       ana base-10 8   12:00:00    main None
            401 climate   lee normal  12  04:00:00    main None
            402 science   ana normal  36  04:00:00    main None
            501 climate   ana normal  64  02:00:00    main AssocGrpCpuLimit
            502 climate   ana normal  100 02:00:00    main AssocGrpCpuLimit
            503 climate   lee normal  8   02:00:00    main AssocGrpCpuLimit
            504 climate   lee normal  20  02:00:00    main AssocGrpCpuLimit
            505 astro     ana normal  40  02:00:00    main AssocGrpCpuLimit
            506 materials ana normal  32  02:00:00    main AssocGrpCpuLimit
            507 chem      ana normal  16  9-00:00:00  main AssocGrpBillingMinutes
            508 geo       ana base-10 4   02:00:00    main MaxCpuPerAccount
            509 geo       lee b2x-10  24  02:00:00    main MaxCpuPerAccount
            510 geo       lee b3x-10  20  90-00:00:00 main AssocGrpBillingMinutes
            511 bio       ana normal  4   90-00:00:00 gpu  AssocGrpCPUMinutesLimit
            512 old       ana normal  2   02:00:00    main AssocGrpCpuLimit
            513 visitor   kim normal  108 02:00:00    main QOSGrpNodeLimit
            514 visitor   kim normal  180 02:00:00    main QOSGrpNodeLimit
            515 materials lee normal  2   02:00:00    main Dependency
            516 geo       lee base-10 1   02:00:00    main Resources
            """;

    @TempDir
    Path folder;

    @Test
    void withNoSite() throws IOException {
        Transcripts site = new Transcripts(folder, "2025-03-12T09:00:00Z");
        site.run("--help");
        for (String command : COMMANDS.split(",", -1)) {
            site.run(command + " --help");
        }
        ObjectMapper sorted = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
        Object schema = sorted.readValue(site.unrecorded("config schema").output(), Object.class);
        site.add(
                "schema",
                "hpcbudget config schema, with its keys sorted",
                sorted.writerWithDefaultPrettyPrinter().writeValueAsString(schema));

        site.write("jobs.txt", new InventedCluster(site).dump());
        site.write("bare.txt", "1|geo|4|01:30:00\n2|bio|8|1-00:00:00\n");
        site.write("junk.txt", "this is not\nwhat was asked for\n");
        StringBuilder swf = new StringBuilder("; UnixStartTime: 1735689600\n");
        for (int job = 1; job <= 120; job++) {
            swf.append(job + " " + job / 4 * 70_000 + " 0 " + (job % 9 + 1) * 5000 + " " + (job % 5 + 1) * 4
                    + " -1 -1 -1 50000 -1 1 1 " + job % 3 + " -1 -1 -1 -1 -1\n");
        }
        site.write("trace.swf", swf.toString());
        site.run("""
                # completion
                charge jobs.txt [--json]
                charge - < jobs.txt
                charge bare.txt --columns JobID,Account,AllocCPUS,Elapsed --jobs [--json]
                replay trace.swf --html replay.html [--json]
                replay jobs.txt --policy paced --budget-share 0.8 --price-factor 1.5 --no-weights
                replay trace.swf --max-workers 16 --workers-per-machine 4 --html cloud.html
                # replay trace.swf --max-workers 16 --workers-per-machine 4 --json
                quote --cpus 64 --time 12:00:00 [--json]
                stauts
                status
                status --colour
                status --at yesterday
                config
                config check
                rates
                resize
                charge
                charge nothing.txt
                charge junk.txt
                charge bare.txt
                charge jobs.txt --time-zone Mars
                replay
                replay junk.txt
                replay trace.swf --policy thrift
                replay trace.swf --budget-share 0
                replay trace.swf --resize
                replay trace.swf --max-workers 10 --workers-per-machine 4
                demo --out .
                init
                init
                init --config other/hpcbudget.yaml --json
                config check [--json]
                config push
                """);
        site.files("hpcbudget.yaml", "budgets.csv");
        site.digests("replay.html", "cloud.html");

        for (String yaml : List.of(
                "",
                "mode: [",
                "mdoe: enforce",
                "mode: force",
                "mode: observe\nmode: enforce",
                "budgets: nothing.csv",
                "coreLimit: 3",
                "coreLimit: {floor: many}",
                "coreLimit: {floor: -1}",
                "coreLimit: {daily: perhaps}",
                "corePrice: {usdPerWeek: 0}",
                "costs: {file: costs.csv}",
                "costs: {costExplorer: {tag: Group, metric: blended}}",
                "cluster: {transport: local}",
                "paced: {start: 2025-01-01}",
                "paced: {start: 2025-06-01, end: 2025-01-01}",
                "paced: {start: 01/02/2025, end: 2025-12-31}",
                "paced: {start: 2025-01-01, end: 2025-12-31, carry: some}",
                "mail: {from: nobody, admin: admin@example.org}",
                "allocations: {group: geo}",
                "allocations:\n  - group: geo\n    cores: 10\n    start: 2025-01-01\n    end: 2025-12-31\n    brust: 2",
                "allocations: [{group: geo, cores: 10, start: 2025-01-01, end: 2025-12-31, burst: 99}]",
                "userLimits: [{group: nobody, user: lee, maxCores: 4}]",
                "resize: {partitions: [main]}",
                "resize: {partitions: [main], maxWorkers: 10, workersPerMachine: 4}",
                "rates: {unitsPerNodeHour: 36, nodeTypes: [{name: standard}]}")) {
            site.write("bad.yaml", yaml + "\n");
            site.add("bad-input", "bad.yaml", yaml);
            site.run("config check --config bad.yaml");
        }
        for (String sheet : List.of(
                "",
                "geo,lots",
                "geo,1.000",
                "geo,-5",
                "geo,100\ngeo,200",
                "group,weeklyBudgte\ngeo,100",
                "group,weeklyBudget,owner\ngeo,100,nobody",
                "group,weeklyBudget,policy\ngeo,100,thrift",
                "group,weeklyBudget,parent\ngeo,100,science",
                "group,weeklyBudget,account\ngeo,100,a\nbio,100,a")) {
            site.write("budgets.csv", sheet + "\n");
            site.add("bad-input", "budgets.csv", sheet);
            site.run("config check");
        }
        site.check("no-site");
    }

    @Test
    void demoSite() throws IOException, SQLException {
        Transcripts site = new Transcripts(folder, "2025-04-21T09:00:00Z");
        site.run("demo --out .");
        site.mails("outbox");
        site.store("state.db", "hpcbudget-data");
        site.exports("hpcbudget-data");
        site.write("control.csv", "2025-02-09,astro,700,800,33,climate,2400,2000,67\n");
        site.write("bad-control.csv", "2025-02-09,astro,700\n");
        site.run("""
                status [--json]
                status climate
                status materials
                run --dry-run --at 2025-04-28T00:00:00Z
                # run [--json]
                doctor [--json]
                history
                history --wide
                # history --revisions
                # history --json
                usage [--json]
                explain climate [--json]
                explain materials
                quote --cpus 64 --time 12:00:00 --account climate [--json]
                chargeback --month 2025-03 [--json]
                report [--json]
                boost climate --budget 3000 --until 2025-04-25 --reason deadline
                freeze astro --reason runaway
                import control.csv [--json]
                import bad-control.csv
                import nothing.csv
                history --wide
                audit [--json]
                statement climate
                rates suggest
                resize reset
                explain 4711 --now
                """);
        site.check("demo");
    }

    @Test
    void siteWithCluster() throws IOException, SQLException {
        Transcripts site = new Transcripts(folder, "2025-02-03T01:00:00Z");
        InventedCluster cluster = new InventedCluster(site);
        HeadNodeRelay relay = new HeadNodeRelay(site, cluster::answer);
        try (relay) {
            firstWeeks(site, cluster);
            questions(site);
            site.replies(YearMonth.of(2025, 2));
            badInput(site);
            entriesAndOrders(site);
            troubles(site, cluster);
            site.store("state.db", "hpcbudget-data");
            site.exports("hpcbudget-data");
            leaving(site);
        }
        site.mails("outbox");
        site.check("cluster");
    }

    private static void firstWeeks(Transcripts site, InventedCluster cluster) throws IOException {
        site.write("hpcbudget.yaml", YAML);
        site.write("budgets.csv", SHEET);
        site.write("costs.csv", InventedCluster.bill("2025-02-03", 900));
        site.run("""
                status
                doctor
                run --dry-run
                run
                chargeback --month 2025-01 --close --reason credited --invoice 19000
                """);

        // January is restated after it was closed, and a budget changes.
        site.at("2025-03-10T06:00:00Z");
        site.write("costs.csv", InventedCluster.bill("2025-03-10", 910));
        site.write("budgets.csv", SHEET.replace("astro,800", "astro,900"));
        site.write("jobs.txt", cluster.dump());
        cluster.setQueue(QUEUE);
        site.run("run --json");
    }

    private static void questions(Transcripts site) throws IOException {
        site.write("job.sh", "#!/bin/bash\n#SBATCH -A bio -p gpu\n#SBATCH --gres=gpu:2 -n 4 -t 6:00:00\nsrun work\n");
        site.run("status\n# status --json");
        for (String group :
                List.of("science", "climate", "astro", "materials", "chem", "bio", "geo", "old", "watch", "ghost")) {
            site.run("status " + group + "\nexplain " + group);
        }
        for (String job : QUEUE.lines().toList()) {
            site.run("explain " + job.substring(0, 3));
        }
        site.run("""
                status climate --json
                status bio --json
                explain geo --json
                explain 503 --json
                explain 508 --now [--json]
                quote job.sh [--json]
                quote --partition main --cpus 8 --mem 60G --time 12:00:00 --account geo [--json]
                quote --partition main --cpus 8 --time 1:00:00 --account climate --user lee
                quote --partition main --cpus 30 --time 1:00:00 --account astro
                quote --partition main --cpus 100 --nodes 3 --time 1:00:00 --account climate
                quote --partition main --cpus 16 --time 9-00:00:00 --account chem
                quote --partition main --cpus 4 --time 1:00:00 --account materials
                quote --partition debug --cpus 1 --time 1:00:00 --account watch
                doctor [--json]
                rates suggest [--json]
                usage [--json]
                usage --csv
                usage --by user --from 2025-01-01 --to 2025-02-28
                usage geo --by user --csv
                usage geo --by job --from 2025-02-20 [--json]
                usage bio --by job --from 2025-01-01 --csv
                charge jobs.txt
                # charge jobs.txt --jobs [--json]
                replay jobs.txt
                replay jobs.txt --resize --workers-per-machine 36
                # replay jobs.txt --resize --workers-per-machine 36 --json
                chargeback --month 2025-01
                chargeback --month 2025-02 [--json]
                chargeback --month 2025-02 --out february.csv
                chargeback --month 2025-02 --out february.xlsx
                report --out site.html
                """);
        site.files("february.csv");
        site.digests("february.xlsx", "site.html");
    }

    private static void badInput(Transcripts site) throws IOException {
        site.run("""
                run --at 2026-01-01
                status climat
                explain
                explain nobody
                explain 999
                usage nobody
                usage --by colour
                usage --from 2025-03-05 --to 2025-03-01
                usage --from March
                statement
                statement nobody
                statement climate
                adjust geo 5
                adjust geo lots --reason x
                adjust geo 0 --reason x
                adjust bio 5 --reason x
                adjust geo 5 --unit usd --reason x
                adjust climate 5 --reason x
                adjust old 5 --reason x
                transfer geo geo 5 --reason x
                transfer geo bio 9999999 --unit units --reason x
                transfer geo chem 5 --reason x
                refund --reason x
                refund 999 --reason x
                refund 303 --reason x
                refund 184 --reason x
                refund --from 2025-03-04T10:00:00Z --reason x
                quote
                quote nothing.sh
                quote --cpus 4 --time soon
                quote --cpus 4 --time 10 --partition nowhere
                quote --cpus 4 --time 10 --partition main --account nobody
                boost climate --until 2025-03-20 --reason x
                boost climate --budget 3000 --until 2025-03-01 --reason x
                boost climate --budget 5 --until 2025-03-20 --reason x
                boost climate --advance 100 --until 2025-03-20 --reason x
                boost geo --budget 100 --until 2025-03-20 --reason x
                freeze astro
                freeze nobody --reason x
                unfreeze astro --reason x
                release
                resume --reason x
                audit --from never
                history --wide --revisions
                report --out outbox
                chargeback
                chargeback --month March
                chargeback --month 2025-03 --close
                chargeback --month 2025-01 --close
                chargeback --month 2025-02 --out february.pdf
                export
                export outbox
                restore nothing.gz
                restore costs.csv
                """);
    }

    private static void entriesAndOrders(Transcripts site) throws IOException {
        site.at("2025-03-11T09:00:00Z");
        site.run("""
                adjust geo 500 --reason pilot --id pilot-1 --dry-run [--json]
                adjust geo 500 --reason pilot --id pilot-1
                adjust geo 500 --reason pilot --id pilot-1 --json
                adjust geo 600 --reason pilot --id pilot-1
                adjust bio -25.50 --unit usd --reason correction --id fix-1 --json
                transfer geo bio 1000 --unit units --reason deadline --id move-1
                transfer materials chem 100 --reason loan --id move-2 --json
                refund 194 --reason bad-node --id refund-1
                refund --from 2025-03-06T10:00:00Z --to 2025-03-06T12:00:00Z --reason outage --id outage-1 --dry-run [--json]
                """);
        int minute = 10;
        for (String order : List.of(
                "boost climate --budget 3000 --until 2025-03-20 --reason deadline",
                "boost materials --advance 1500 --until 2025-03-31 --reason deadline --json",
                "freeze chem --reason runaway --json",
                "unfreeze chem --reason fixed",
                "freeze astro --reason runaway")) {
            site.at("2025-03-11T09:" + minute++ + ":00Z");
            site.run(order);
        }
        site.run("""
                status astro
                status materials
                explain 505
                quote --partition main --cpus 1 --time 10 --account astro
                statement geo
                statement geo --from 2025-03-09 --json
                statement bio --from 2025-03-01 --to 2025-03-11 --csv
                statement old --from 2025-02-20
                statement chem
                """);
    }

    private static void troubles(Transcripts site, InventedCluster cluster) throws IOException {
        site.at("2025-03-12T09:00:00Z");
        cluster.editByHand("account_cpus science", "999");
        cluster.hitQuota();
        site.run("run\nexplain 513");

        site.at("2025-03-12T10:00:00Z");
        cluster.setAccountingDown(true);
        site.run("run\nstatus geo\ndoctor");

        site.at("2025-03-12T11:00:00Z");
        cluster.setAccountingDown(false);
        site.run("resize reset");
    }

    private static void leaving(Transcripts site) throws IOException {
        site.at("2025-03-13T09:00:00Z");
        site.run("release --reason upgrade\nstatus");
        site.at("2025-03-13T10:00:00Z");
        site.write("moved.yaml", YAML + "store: {sqlite: moved.db, folder: moved-data}\n");
        site.run("""
                resume --reason upgraded --json
                audit [--json]
                audit --from 2025-03-12
                history
                history --wide
                history --revisions
                export store.jsonl.gz [--json]
                restore store.jsonl.gz --config moved.yaml
                restore store.jsonl.gz --config moved.yaml
                export again.jsonl.gz --config moved.yaml
                """);
        site.digests("store.jsonl.gz");
        assertThat(site.content("again.jsonl.gz").equals(site.content("store.jsonl.gz")))
                .as("a restored store exports as the original did")
                .isTrue();
    }
}
