package hpcbudget.core.cluster;

/** The kinds of change to Slurm that are advised. A test applies each of them to a real cluster. */
public enum Remedy {
    ENFORCE_LIMITS(
            "From then on, Slurm refuses a job whose user has no association with its account, or has not been granted its QOS."),
    ADMIT_IN_ADVANCE(
            "Under any limit on minutes, the site's own too, a job then starts only if its whole time limit fits."),
    COUNT_MINUTES("Waiting jobs are then ordered by the PriorityWeight settings, and by age where those are unset."),
    WEIGH_QOS("The priority of every other QOS then counts too, and can outweigh age and fair share."),
    PREEMPT_BY_QOS(
            "This replaces any other kind of preemption. A preempted job is requeued, or cancelled if it cannot be."),
    ACCOUNT_GPUS("Slurm has to restart. Jobs that start from then on are recorded, and charged, with their GPUs."),
    SCHEDULE_MEMORY(
            "Slurm has to restart. A job that names no memory then gets its CPUs' share of the node, and can be stopped for using more."),
    DEFAULT_MEMORY(
            "A job that names no memory then gets its CPUs' share of the node, and can be stopped for using more."),
    DEFAULT_TIME("A job that names no time limit is then ended after a day. A job may still ask for more."),
    BOUND_JOB("The job is then ended the day after tomorrow, unless it is given longer."),
    WEIGH_RESOURCES(
            "Slurm has to restart. Fair share, and any limit of the site's own on billing, then count by these weights too."),
    LIMIT_GPUS(
            "Each of these groups then holds one GPU at a time, and a job that asks for more waits. Raise the number to suit."),
    CLEAR_QOS_LIMIT("That setting goes for every account that uses the QOS, on every cluster of this database."),
    COUNT_QOS_USAGE("Jobs in the QOS then count in full toward fair share too, on every cluster of this database."),
    KEEP_QOS_UNDER_CEILING("Every limit of a partition's QOS then comes before this QOS's own."),
    BIND_CEILING(
            "This replaces any QOS that these queues have. Take the line out again before the QOS is deleted, or Slurm will not start."),
    CLOSE_QUEUE("Jobs of other accounts that are waiting in this queue will never start there."),
    ADD_ACCOUNT("The account has no users yet. Add each with sacctmgr add user NAME account=ACCOUNT."),
    MOVE_ACCOUNT("The account then takes its fair share, limits and QOS from its new parent.");

    private final String effect;

    Remedy(String effect) {
        this.effect = effect;
    }

    /** What else it changes. */
    public String effect() {
        return effect;
    }
}
