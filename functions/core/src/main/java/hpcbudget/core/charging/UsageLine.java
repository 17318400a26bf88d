package hpcbudget.core.charging;

import java.time.LocalDate;
import java.util.Collection;

/** What one account used of one pool on one day. */
public record UsageLine(LocalDate day, String account, Pool pool, Use use) {
    public static Use total(Collection<UsageLine> lines) {
        Use total = Use.NONE;
        for (UsageLine line : lines) {
            total = total.plus(line.use());
        }
        return total;
    }
}
