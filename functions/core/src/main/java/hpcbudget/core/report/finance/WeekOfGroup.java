package hpcbudget.core.report.finance;

import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import java.time.LocalDate;

/**
 * What one group spent in one week.
 *
 * @param budget the week's own, or for a paced budget the week's even share
 * @param frozen whether it was at any time in the week
 */
public record WeekOfGroup(LocalDate monday, Group group, Money cost, Money budget, boolean frozen) {}
