package hpcbudget.core.metering.job;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up one day's use by user. */
final class MemberUsageSum {
    private record Cell(String payer, JobOwner owner, ClusterKey cluster) {}

    private final Map<Cell, MemberUsage.Line> lines = new LinkedHashMap<>();
    private long basis;

    /** What some use adds to a day's basis. It is linear, so the jobs give the same sum as the day's totals do. */
    static long basisOf(String payer, UsageAmounts use) {
        return 31L * payer.hashCode() * use.cpuSeconds() + use.units().micros();
    }

    void add(JobAttempt job, String payer, UsageAmounts use) {
        basis += basisOf(payer, use);
        add(new MemberUsage.Line(payer, JobOwner.of(job), job.clusterKey(), use.units(), use.cpuSeconds()));
    }

    MemberUsageSum add(MemberUsage other) {
        basis += other.basis();
        other.lines().forEach(this::add);
        return this;
    }

    MemberUsage total() {
        return new MemberUsage(basis, List.copyOf(lines.values()));
    }

    private void add(MemberUsage.Line line) {
        lines.merge(
                new Cell(line.payer(), line.owner(), line.cluster()),
                line,
                (one, other) -> new MemberUsage.Line(
                        one.payer(),
                        one.owner(),
                        one.cluster(),
                        one.units().plus(other.units()),
                        one.cpuSeconds() + other.cpuSeconds()));
    }
}
