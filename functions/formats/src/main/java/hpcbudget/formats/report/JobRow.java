package hpcbudget.formats.report;

import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.time.Instant;
import java.util.List;

/** One attempt in the export. The Athena table in the manual lists these columns in this order, so new ones go at the end. */
public final class JobRow {
    public static final List<String> HEADER = List.of(
            "cluster",
            "job_id_raw",
            "job_id",
            "account",
            "user_name",
            "partition_name",
            "qos",
            "state",
            "submitted",
            "started",
            "ended",
            "elapsed_seconds",
            "cpus",
            "memory_mb",
            "gpus",
            "nodes",
            "node_list",
            "core_hours",
            "service_units",
            "usd",
            "usd_basis");

    private JobRow() {}

    static List<Object> cells(ChargedJob charged, Cost cost) {
        JobAttempt job = charged.attempt();
        Resources had = job.resources();
        UsageAmounts use = charged.total();
        return List.of(
                job.clusterName(),
                job.rawId(),
                job.id(),
                job.account(),
                job.user(),
                job.partition(),
                job.qos(),
                job.state(),
                time(job.submit()),
                time(job.start()),
                time(job.end()),
                job.seconds(),
                had.cpus(),
                had.memoryMb(),
                had.gpus(),
                had.nodes(),
                job.nodeList(),
                use.coreHours(),
                use.priced() ? use.units() : "",
                cost.known()
                        .map(usd -> usd.dollars().stripTrailingZeros())
                        .<Object>map(usd -> usd.setScale(Math.max(2, usd.scale())))
                        .orElse(""),
                cost.basis().label());
    }

    private static String time(long second) {
        return second == JobAttempt.UNKNOWN ? "" : Instant.ofEpochSecond(second).toString();
    }
}
