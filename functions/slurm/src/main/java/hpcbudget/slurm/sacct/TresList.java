package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.Resources;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A list of resources as Slurm writes it, such as {@code cpu=4,mem=8G,node=1}. What it leaves out is 0.
 *
 * @param billing -1 if it is left out
 * @param partsOfGpus whether it has shards or MPS, which are parts of GPUs whose size only {@code gres.conf} knows
 */
record TresList(long cpus, long memoryMb, long gpus, long nodes, long billing, boolean partsOfGpus) {
    static final TresList NONE = new TresList(0, 0, 0, 0, -1, false);

    /** Before 21.08, {@code ReqMem} says whether it is for each CPU or each node. */
    private static final Pattern REQUESTED_MEMORY = Pattern.compile("(.*?)([cn?]?)");

    /** Slurm's flag for memory that is asked for each CPU. Some old versions print it as part of the amount. */
    private static final long FOR_EACH_CPU = 1L << 31;

    private static final Pattern GPUS_IN_GRES = Pattern.compile("(?:^|,)gpu(?::[^:,]+)?:(\\d{1,9})(?=$|[,(])");

    /** GPUs may be listed both with and without their type, and are then the same GPUs. */
    static TresList parse(String text) {
        if (Cells.isMissing(text)) {
            return NONE;
        }
        long cpus = 0;
        long memory = 0;
        long gpus = 0;
        long typedGpus = 0;
        long nodes = 0;
        long billing = -1;
        boolean partsOfGpus = false;
        for (String item : text.split(",", 0)) {
            int equals = item.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException(Text.quote(text) + " is not a list such as cpu=4,mem=8G");
            }
            String name = item.substring(0, equals).strip().toLowerCase(Locale.ROOT);
            String value = item.substring(equals + 1).strip();
            switch (name) {
                case "cpu" -> cpus = Cells.count(value);
                case "mem" -> memory = Cells.megabytes(value);
                case "node" -> nodes = Cells.count(value);
                case "billing" -> billing = Cells.count(value);
                case "gres/gpu" -> gpus = Cells.count(value);
                default -> {
                    typedGpus += name.startsWith("gres/gpu:") ? Cells.count(value) : 0;
                    partsOfGpus |= (name.startsWith("gres/shard") || name.startsWith("gres/mps")) && !value.equals("0");
                }
            }
        }
        return new TresList(cpus, memory, Math.max(gpus, typedGpus), nodes, billing, partsOfGpus);
    }

    /** The other two stand in where the list has no CPUs or no nodes. */
    Resources resources(long otherCpus, long otherNodes) {
        long allCpus = cpus > 0 ? cpus : otherCpus;
        return new Resources(
                allCpus, memoryMb, gpus, Math.max(1, nodes > 0 ? nodes : otherNodes), billing < 0 ? allCpus : billing);
    }

    /** What a job was given whose {@code AllocTRES} is empty, if this is its {@code ReqTRES}.
     *
     * @param givenCpus its {@code AllocCPUS}, or 0; likewise its nodes
     * @param memory its {@code ReqMem}
     * @param gres its {@code AllocGRES}, which Slurm had before 20.11
     */
    TresList granted(long givenCpus, long givenNodes, String memory, String gres) {
        long allCpus = givenCpus > 0 ? givenCpus : cpus;
        long allNodes = Math.max(1, givenNodes > 0 ? givenNodes : nodes);
        long listedGpus = GPUS_IN_GRES
                .matcher(gres)
                .results()
                .mapToLong(gpu -> Long.parseLong(gpu.group(1)))
                .sum();
        return new TresList(
                allCpus,
                Cells.isMissing(memory) ? memoryMb : megabytes(memory, allCpus, allNodes),
                Math.max(gpus, listedGpus),
                allNodes,
                -1,
                partsOfGpus);
    }

    private static long megabytes(String requested, long cpus, long nodes) {
        Matcher parts = REQUESTED_MEMORY.matcher(requested);
        String per = parts.matches() ? parts.group(2) : "";
        long amount = Cells.megabytes(requested.substring(0, requested.length() - per.length()));
        return switch (per) {
            case "c" -> amount % FOR_EACH_CPU * cpus;
            case "n" -> amount >= FOR_EACH_CPU ? (amount - FOR_EACH_CPU) * cpus : amount * nodes;
            case "?" -> 0;
            default -> amount;
        };
    }
}
