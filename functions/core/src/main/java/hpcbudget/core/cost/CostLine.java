package hpcbudget.core.cost;

import hpcbudget.core.value.Money;
import java.time.LocalDate;

/**
 * One day's cost for one of the values that the bill was grouped on.
 *
 * @param group the tag or category value as it was billed; empty for cost that names no group
 */
public record CostLine(LocalDate day, String group, Money amount) {}
