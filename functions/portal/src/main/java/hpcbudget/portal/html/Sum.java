package hpcbudget.portal.html;

import hpcbudget.core.common.Money;
import java.util.List;

/** Amounts in an order that matters: each total is the one before it and the lines between them. */
public record Sum(List<Line> lines) implements Block {
    public record Line(String label, Money amount, boolean total) {}
}
