package hpcbudget.cli.starter;

import hpcbudget.core.common.Money;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.ClasspathText;
import hpcbudget.formats.report.Csv;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files of a new site by name, with the configuration last. */
public final class Starters {
    public static final String BUDGETS = "budgets.csv";

    private static final int DAYS_OF_BILL = 21;

    private Starters() {}

    public static Map<String, String> forStack() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(BUDGETS, template(BUDGETS));
        files.put(Configuration.FILE_NAME, template("stack.yaml"));
        return files;
    }

    /** With an invented bill up to yesterday, in which geo overspends by half and bio keeps to its budget. */
    public static Map<String, String> withoutAws(LocalDate today) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(BUDGETS, template(BUDGETS));
        files.put(
                "costs.csv",
                Csv.of(
                        List.of("date", "group", "cost"),
                        today.minusDays(DAYS_OF_BILL)
                                .datesUntil(today)
                                .flatMap(day -> Stream.of(
                                        List.of(day, "geo", Money.of("214")), List.of(day, "bio", Money.of("250"))))));
        files.put(Configuration.FILE_NAME, template("files.yaml"));
        return files;
    }

    static String template(String name) {
        return ClasspathText.text(Starters.class, name);
    }
}
