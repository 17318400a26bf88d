package hpcbudget.tests.benchmark;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.tests.simulation.MemoryTable;
import hpcbudget.tests.simulation.MeteredBill;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A month's bill for running a site, from what its cycles were measured to use, at us-east-1 prices with no free tier. */
final class MonthlyCost {
    /** AWS does not say how much a page of Cost Explorer holds. This is assumed. */
    static final int LINES_ON_A_PAGE = 5000;

    private static final int DAYS = 30;
    private static final double GIGABYTE = 1e9;

    /** A function of 1,024 MB has this much of a core. */
    private static final double SHARE_OF_A_CORE = 1024 / 1769.0;

    /** Assumed too: the start and the wait for each cycle's commands on the head node, and then the wait for each request to S3. */
    private static final double SECONDS_WAITING = 30;

    private static final double SECONDS_FOR_AN_OBJECT = 0.03;

    /** Also assumed. An event comes about once a minute, so the function is mostly warm. */
    private static final double SECONDS_FOR_AN_EVENT = 1;

    private static final double SECONDS_FOR_A_REQUEST = 0.5;
    private static final int REQUESTS_OF_A_GROUP = 50;

    private static final double USD_A_GIGABYTE_SECOND = 0.0000133334;
    private static final double USD_A_CALL = 0.2e-6;
    private static final double DASHBOARD_ALARMS_AND_METRICS = 3 + 3 * 0.10 + 6 * 0.30;

    private MonthlyCost() {}

    /** Every day's first cycle counts as dear as Monday's. */
    static Map<String, Double> of(LargeSite.Result site) {
        ToDoubleFunction<ToDoubleFunction<Meter.Reading>> month = figure -> DAYS
                * (24 * site.hourly().stream().mapToDouble(figure).average().orElseThrow()
                        + figure.applyAsDouble(site.last()));
        Map<String, Double> usd = new LinkedHashMap<>();
        usd.put("Cost Explorer", pages(site.groups()) * 0.01);
        usd.put(
                "Lambda",
                month.applyAsDouble(cycle -> cycle.cpuSeconds() / SHARE_OF_A_CORE
                                + SECONDS_WAITING
                                + (cycle.gets() + cycle.puts()) * SECONDS_FOR_AN_OBJECT)
                        * USD_A_GIGABYTE_SECOND);
        usd.put(
                "DynamoDB",
                month.applyAsDouble(cycle -> cycle.writeUnits() * 0.625e-6 + cycle.readUnits() * 0.125e-6)
                        + site.tableBytes() / GIGABYTE * (0.25 + 0.20));
        // Earlier versions are kept for 35 days in the store, and for a day elsewhere.
        usd.put(
                "S3",
                month.applyAsDouble(cycle -> cycle.puts() * 5e-6
                        + cycle.gets() * 0.4e-6
                        + (cycle.storeBytes() * 35.0 + cycle.exportBytes()) / DAYS / GIGABYTE * 0.023));
        usd.put("SES", site.last().letters() * DAYS / 7.0 * 0.16e-3);
        usd.put("Logs", month.applyAsDouble(cycle -> 2000 + 200 * cycle.changes()) / GIGABYTE * 0.50);
        double events = 3.0 * DAYS * site.machinesADay();
        usd.put("EC2's events", events * (SECONDS_FOR_AN_EVENT * USD_A_GIGABYTE_SECOND + USD_A_CALL + 3 * 0.625e-6));
        usd.put(
                "Portal",
                site.groups()
                        * REQUESTS_OF_A_GROUP
                        * (1.5 * SECONDS_FOR_A_REQUEST * USD_A_GIGABYTE_SECOND + USD_A_CALL + 1e-6 + 20 * 0.125e-6));
        usd.put("CloudWatch", DASHBOARD_ALARMS_AND_METRICS);
        return usd;
    }

    /** What the production rules ask for in a month of hourly cycles. */
    private static long pages(int groups) {
        List<DateRange> reads = new ArrayList<>();
        CostSource source = new MeteredBill(days -> {
            reads.add(days);
            return List.of();
        });
        StoreSession session = new DryRunSession(new JsonStore(new MemoryTable(), null, InstantSource.system()));
        Instant start = Instant.parse("2025-04-01T00:17:00Z");
        IntStream.range(-1, DAYS * 24)
                .forEach(hour -> new BillRepository(session, CostRules.DEFAULT)
                        .refresh(source, LocalDate.of(2025, 1, 1), start.plus(Duration.ofHours(hour))));
        return reads.stream()
                .skip(1)
                .mapToLong(days -> (days.length() * groups + LINES_ON_A_PAGE - 1) / LINES_ON_A_PAGE)
                .sum();
    }
}
