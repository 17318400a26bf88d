package hpcbudget.core.report.status;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A limit that Slurm holds an account's jobs to, whoever set it, and how much of it running jobs leave.
 *
 * @param holder the account, user or QOS that has it
 * @param resource Slurm's name for what it counts
 * @param minutes whether it counts that for the whole of a job's time limit
 * @param most what a job could have if none were running
 * @param left negative once counted minutes have reached the limit, when Slurm holds even a job that needs none of them
 */
public record Room(Scope scope, String holder, String resource, boolean minutes, long most, long left) {
    /** Stands for a resource where the limit is on how long a job may ask for. */
    static final String WALL = SlurmField.ACCOUNT_MAX_WALL.resource();

    public enum Scope {
        USER,
        /** The account, or one above it. */
        ACCOUNT,
        /** What the account may have in the QOS that its jobs get if they name none. */
        DEFAULT_QOS,
        OTHER_QOS
    }

    /** For a limit that Slurm has not been seen to hold. */
    static Room unused(SlurmTarget target, long limit) {
        boolean ofUser = target.field().owner() == SlurmField.Owner.USER;
        return new Room(
                ofUser ? Scope.USER : Scope.ACCOUNT,
                target.object().substring(target.object().indexOf('/') + 1),
                target.field().resource(),
                target.field().isMinutes(),
                limit,
                limit);
    }

    /** The field that it is, if it is an account's and of a kind that can be set from here. */
    public Optional<SlurmField> field() {
        return Stream.of(SlurmField.values())
                .filter(field ->
                        scope == Scope.ACCOUNT && field.isLimit() && isAt(new SlurmTarget(field, holder), holder))
                .findFirst();
    }

    Room leaving(long other) {
        return new Room(scope, holder, resource, minutes, Math.max(most, other), other);
    }

    boolean ofQos() {
        return scope == Scope.DEFAULT_QOS || scope == Scope.OTHER_QOS;
    }

    /** Whether it is the limit that stands at a target, for jobs of that account. */
    boolean isAt(SlurmTarget target, String account) {
        SlurmField field = target.field();
        String object =
                scope == Scope.USER ? SlurmTarget.ofUser(account, holder).object() : holder;
        return !ofQos()
                && (field.isLimit() || field == SlurmField.ACCOUNT_MAX_WALL)
                && target.object().equals(object)
                && field.resource().equals(resource)
                && field.isMinutes() == minutes;
    }

    boolean holds(JobDemand job) {
        boolean applies = switch (scope) {
            case USER -> holder.equals(job.user());
            case ACCOUNT -> true;
            case DEFAULT_QOS -> job.qos().isEmpty() || holder.equals(job.qos());
            case OTHER_QOS -> holder.equals(job.qos());
        };
        return applies && job.weight(resource, minutes) > left;
    }

    /** The longest time limit, in minutes, with which a job that it holds would pass it. Zero if none would. */
    long longestFor(JobDemand job) {
        return resource.equals(WALL)
                ? left
                : minutes ? Math.max(0, left) / Math.max(1, job.weight(resource, false)) : 0;
    }

    boolean tooSmallFor(JobDemand job) {
        return job.weight(resource, minutes) > most;
    }

    /** As {@code sacctmgr} names it. */
    String setting() {
        return (resource.equals(WALL) ? "" : ofQos() ? "MaxTRESPerAccount " : minutes ? "GrpTRESMins " : "GrpTRES ")
                + resource;
    }
}
