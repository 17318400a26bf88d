package hpcbudget.core.metering.job;

import java.time.LocalDate;
import java.util.List;

/** The attempts that are filed under one day, or those of one {@link JobShard} of it. */
public record JobDay(LocalDate day, List<ChargedJob> jobs) {}
