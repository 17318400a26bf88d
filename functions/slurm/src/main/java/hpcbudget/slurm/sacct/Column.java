package hpcbudget.slurm.sacct;

import java.util.Optional;
import java.util.stream.Stream;

/** The columns that are read, each under any of the names that {@code sacct} gives it. */
public enum Column {
    JOB_ID("JobID"),
    JOB_ID_RAW("JobIDRaw"),
    CLUSTER("Cluster"),
    ACCOUNT("Account"),
    USER("User"),
    PARTITION("Partition"),
    QOS("QOS"),
    STATE("State"),
    SUBMIT("Submit"),
    START("Start"),
    END("End"),
    ELAPSED("Elapsed"),
    ELAPSED_RAW("ElapsedRaw"),
    TIME_LIMIT("Timelimit"),
    TIME_LIMIT_RAW("TimelimitRaw"),
    CPUS("AllocCPUS", "NCPUS"),
    NODES("NNodes", "AllocNodes"),
    TRES("AllocTRES"),
    NODE_LIST("NodeList"),
    REQUESTED_TRES("ReqTRES"),
    REQUESTED_MEMORY("ReqMem"),
    GRES("AllocGRES");

    private final String heading;
    private final String synonym;

    Column(String heading) {
        this(heading, heading);
    }

    Column(String heading, String synonym) {
        this.heading = heading;
        this.synonym = synonym;
    }

    static Optional<Column> named(String text) {
        return Stream.of(values())
                .filter(column -> column.heading.equalsIgnoreCase(text) || column.synonym.equalsIgnoreCase(text))
                .findFirst();
    }

    @Override
    public String toString() {
        return heading;
    }
}
