package hpcbudget.cli.starter;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.replay.Trace;
import hpcbudget.cli.replay.TraceJob;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.report.Csv;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Groups, members and budgets that follow from a site's own jobs: a group for each Slurm account, with what it used in an average week. */
public final class DraftSite {
    private static final long HOURS_IN_WEEK = 168;
    private static final BigDecimal BUDGET_STEP = BigDecimal.TEN;

    private final Money coreHour;
    private final SortedMap<String, Money> weeklyBudgets = new TreeMap<>();
    private final SortedMap<String, SortedSet<String>> users = new TreeMap<>();
    private final List<Problem> warnings = new ArrayList<>();

    /** The trace is that of the jobs. */
    public DraftSite(Collection<JobAttempt> jobs, Trace trace, Money coreHour) {
        this.coreHour = coreHour;
        long weeks = trace.weeks();
        trace.byAccount().forEach((account, own) -> {
            try {
                ServiceUnits used = own.stream().map(TraceJob::units).reduce(ServiceUnits.ZERO, ServiceUnits::plus);
                weeklyBudgets.merge(
                        new AccountName(account).name(), coreHour.scaled(used, ServiceUnits.of(weeks)), Money::plus);
            } catch (IllegalArgumentException e) {
                warnings.add(Problem.warning(
                        "account " + account,
                        "An account has no group",
                        "An account's jobs are left out: " + e.getMessage() + "."));
            }
        });
        if (weeklyBudgets.isEmpty()) {
            throw new BadInputException(
                    "no job in the dump ran under an account that can be a group; give each group a Slurm account, or start with hpcbudget init --files");
        }
        jobs.stream()
                .filter(job -> !job.user().isEmpty() && weeklyBudgets.containsKey(job.account()))
                .forEach(job -> users.computeIfAbsent(job.account(), unused -> new TreeSet<>())
                        .add(job.user()));
    }

    public List<Problem> warnings() {
        return warnings;
    }

    /** By name, with the configuration last. The paced period is the year that begins with this month. */
    public Map<String, String> files(AdapterConfig.Dump dump, LocalDate today) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                Starters.BUDGETS,
                Csv.of(
                        List.of("group", "weeklyBudget", "owner"),
                        weeklyBudgets.entrySet().stream()
                                .map(group -> List.of(group.getKey(), roundedUp(group.getValue()), ""))));
        if (!users.isEmpty()) {
            files.put(
                    "members.csv",
                    Csv.of(
                            List.of("user", "group"),
                            users.entrySet().stream()
                                    .flatMap(group ->
                                            group.getValue().stream().map(user -> List.of(user, group.getKey())))));
        }
        LocalDate start = today.withDayOfMonth(1);
        files.put(
                Configuration.FILE_NAME,
                Starters.template("drafted.yaml")
                        .formatted(
                                start,
                                start.plusYears(1).minusDays(1),
                                plain(coreWeek()),
                                plain(coreHour),
                                usage(dump)));
        return files;
    }

    private Money coreWeek() {
        return coreHour.times(HOURS_IN_WEEK);
    }

    /** Every group can keep at least one core busy. */
    private BigDecimal roundedUp(Money weekly) {
        return weekly.atLeast(coreWeek())
                .dollars()
                .divide(BUDGET_STEP, 0, RoundingMode.CEILING)
                .multiply(BUDGET_STEP);
    }

    private static String plain(Money price) {
        return price.dollars().stripTrailingZeros().toPlainString();
    }

    /** A JSON string is also YAML, whatever it holds. */
    private static String usage(AdapterConfig.Dump dump) {
        return "file: " + Json.pretty(dump.file())
                + (dump.zone().normalized().equals(ZoneOffset.UTC)
                        ? ""
                        : ", timeZone: " + Json.pretty(dump.zone().getId()))
                + (dump.columns().isEmpty()
                        ? ""
                        : dump.columns().stream().map(Json::pretty).collect(joining(", ", ", columns: [", "]")));
    }
}
