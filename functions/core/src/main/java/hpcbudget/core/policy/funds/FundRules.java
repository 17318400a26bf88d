package hpcbudget.core.policy.funds;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.ledger.fund.FundRow;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The sheet of funds.
 *
 * @param reserve whether only work is admitted whose worst case a fund can pay for
 */
public record FundRules(Map<GroupName, List<FundRow>> byGroup, boolean reserve) {
    public static final FundRules NONE = new FundRules(Map.of(), false);

    /** Cost this long before a group's first fund is reported as unfunded. Anything earlier is taken to have been paid some other way. */
    private static final int DAYS_BEFORE_FIRST_FUND = 90;

    public static FundRules of(List<FundRow> rows) {
        return new FundRules(rows.stream().collect(groupingBy(FundRow::group, LinkedHashMap::new, toList())), false);
    }

    public FundRules withReserve(boolean on) {
        return new FundRules(byGroup, on);
    }

    public List<FundRow> rows() {
        return byGroup.values().stream().flatMap(List::stream).toList();
    }

    public List<FundRow> rows(GroupName group) {
        return byGroup.getOrDefault(group, List.of());
    }

    public boolean has(GroupName group) {
        return byGroup.containsKey(group);
    }

    /** The group that pays for the jobs under each fund's own account. */
    public Map<String, GroupName> groupsByAccount() {
        Map<String, GroupName> groups = new HashMap<>();
        rows().forEach(row ->
                Stream.ofNullable(row.account()).forEach(account -> groups.put(account.name(), row.group())));
        return groups;
    }

    /** The first day whose cost bears on those funds. */
    public static LocalDate firstDay(List<FundRow> rows, LocalDate today) {
        return rows.isEmpty()
                ? today
                : rows.stream()
                        .map(FundRow::start)
                        .reduce(today, DateRange::earlier)
                        .minusDays(DAYS_BEFORE_FIRST_FUND);
    }
}
