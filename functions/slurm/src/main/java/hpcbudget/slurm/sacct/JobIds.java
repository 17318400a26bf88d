package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads ids, and tells jobs from their steps. A program that takes ids for numbers mixes the two up: pandas makes the job 7 into 7.0, and a spreadsheet makes the step 7.0 into 7. Only a job has a user and a partition. */
final class JobIds {
    private static final Pattern SHORTENED = Pattern.compile("(?i)\\d([.,]\\d+)?E\\+\\d+");

    private final int rawPosition;
    private final int position;
    private final int userPosition;
    private final int partitionPosition;
    private @Nullable JobAttempt lastJob;
    private boolean anyStep;
    private boolean anyUnchangedId;

    JobIds(Headings headings) {
        this.rawPosition = headings.position(headings.either(Column.JOB_ID_RAW, Column.JOB_ID));
        this.position = headings.position(headings.either(Column.JOB_ID, Column.JOB_ID_RAW));
        this.userPosition = headings.position(Column.USER);
        this.partitionPosition = headings.position(Column.PARTITION);
    }

    /** Nothing for a step. */
    @Nullable
    String rawId(Row row) {
        boolean owned = !row.isEmpty(userPosition) || !row.isEmpty(partitionPosition);
        if (row.number(rawPosition) >= 0) {
            anyUnchangedId = true;
            return owned ? row.text(rawPosition) : unlessStepOfLastJob(row.text(rawPosition));
        }
        String id = Cells.plain(row.text(rawPosition));
        if (owned && id.endsWith(".0") && Cells.isStep(id) && !anyUnchangedId) {
            return id.substring(0, id.length() - ".0".length());
        }
        if (Cells.isStep(id)) {
            anyStep = true;
            return null;
        }
        if (SHORTENED.matcher(id).matches()) {
            throw new IllegalArgumentException(Text.quote(id)
                    + " is not a job's id, but what a spreadsheet rounds one to (give the column the format 0)");
        }
        if (!Cells.isJobId(id) || id.contains(".")) {
            throw new IllegalArgumentException(Text.quote(id) + " is not a job's id");
        }
        anyUnchangedId = true;
        return id;
    }

    /** The job as users know it. */
    String id(Row row, String rawId) {
        if (position == rawPosition || (row.number(position) >= 0 && row.number(position) == row.number(rawPosition))) {
            return rawId;
        }
        String id = Cells.plain(row.text(position));
        return id.equals(rawId + ".0") ? rawId : id;
    }

    void note(JobAttempt job) {
        lastJob = job;
    }

    boolean sawOnlySteps() {
        return anyStep && lastJob == null;
    }

    private @Nullable String unlessStepOfLastJob(String id) {
        return lastJob != null
                        && lastJob.rawId().equals(id)
                        && !(lastJob.user().isEmpty() && lastJob.partition().isEmpty())
                ? null
                : id;
    }
}
