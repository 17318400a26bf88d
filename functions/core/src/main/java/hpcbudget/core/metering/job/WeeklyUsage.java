package hpcbudget.core.metering.job;

import hpcbudget.core.metering.rate.UsageLine;
import java.util.List;

/** Use by day, account and pool. It is kept a week to a record, so that even a very long job is one commit. */
public record WeeklyUsage(List<UsageLine> lines) {}
