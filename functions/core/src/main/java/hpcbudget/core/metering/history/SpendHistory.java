package hpcbudget.core.metering.history;

import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;

/** Spend and usage over a span of days. CPU time is known only for the last weeks. */
public record SpendHistory(Spend spend, DailyUsage usage) {}
