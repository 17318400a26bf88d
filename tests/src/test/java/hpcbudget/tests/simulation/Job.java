package hpcbudget.tests.simulation;

/** A job as it really ran. It starts when it is submitted. Times are seconds since the epoch. */
public record Job(long id, String account, String user, int cpus, long start, long end, boolean losesItsNode) {
    static final String HEADER =
            "Cluster|JobIDRaw|JobID|Account|User|Partition|QOS|State|Submit|Start|End|ElapsedRaw|AllocTRES|NodeList\n";

    public Job(long id, String account, int cpus, long start, long end, boolean losesItsNode) {
        this(id, account, "ana", cpus, start, end, losesItsNode);
    }

    long cpuSeconds(long from, long to) {
        return cpus * Math.max(0, Math.min(end, to) - Math.max(start, from));
    }

    /** As sacct shows it at a time, on a cluster whose nodes take jobs in turn. */
    String row(long now, int nodes) {
        String state = end > now ? "RUNNING" : losesItsNode ? "NODE_FAIL" : "COMPLETED";
        return "lab|" + id + "|" + id + "|" + account + "|" + user + "|main|normal|" + state + "|" + start + "|" + start
                + "|"
                + (end > now ? "Unknown" : end) + "|" + (Math.min(end, now) - start) + "|billing=" + cpus + ",cpu="
                + cpus + ",mem=" + cpus * 2048 + "M,node=1|n" + id % nodes + "\n";
    }
}
