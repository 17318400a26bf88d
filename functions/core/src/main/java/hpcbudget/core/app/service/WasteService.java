package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.meter.MeterDay;
import hpcbudget.core.report.finance.WasteReport;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What booting, idling and unused cores have cost. */
public record WasteService(Site site, Actor actor) {
    /** The days, up to today, that a report covers unless it is given others. */
    public static DateRange lately(LocalDate today) {
        return new DateRange(today.minusDays(29), today);
    }

    /** The whole site's, from its store alone. It is empty where there is no meter. */
    public static WasteReport of(Settings settings, Repositories store, GroupDirectory directory, DateRange days) {
        Stream<MeterDay> metered =
                settings.meter().isPresent() ? store.meter().days(days).values().stream() : Stream.empty();
        return WasteReport.of(metered.flatMap(day -> day.waste().stream()), directory);
    }

    /** Of one group, or of every group that the actor may see. */
    public WasteReport waste(@Nullable String group, DateRange days) {
        if (site.settings().meter().isEmpty()) {
            throw new BadInputException(
                    "waste is measured by the meter, which is off; add a machines section to the configuration");
        }
        Repositories store = site.read();
        GroupDirectory directory = store.cycles().lastCycle().directory();
        WasteReport all = of(site.settings(), store, directory, days);
        return group != null
                ? all.of(actor.find(directory, group).name())
                : all.only(line -> line.group().map(actor::sees).orElseGet(actor::inFinance));
    }
}
