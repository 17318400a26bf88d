package hpcbudget.portal.route;

import hpcbudget.core.app.portal.Visit;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.formats.input.Months;
import hpcbudget.portal.http.Request;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A request by a known person.
 *
 * @param values those of the path, and of the query or the body
 * @param formKey what this session's forms must send back, or empty for a token
 */
public record Call(Visit visit, Request request, Map<String, String> values, String formKey) {
    public static final Parameter ID = Parameter.text(
                    "id", "Any text. The same one again within a month is a retry, which changes nothing more.")
            .optional();

    /** Refuses values that the parameters do not allow. */
    public Call checked(List<Parameter> parameters) {
        parameters.forEach(parameter -> parameter.check(text(parameter.name())));
        return this;
    }

    /** Empty if it was not given. */
    public String text(String name) {
        return values.getOrDefault(name, "").strip();
    }

    public Optional<String> given(String name) {
        return Optional.of(text(name)).filter(value -> !value.isEmpty());
    }

    public BigDecimal amount(String name) {
        return new BigDecimal(text(name));
    }

    public long count(String name, long otherwise) {
        return given(name).map(Long::parseLong).orElse(otherwise);
    }

    public Optional<LocalDate> date(String name) {
        return given(name).map(LocalDate::parse);
    }

    public YearMonth month() {
        return Months.parse("month", text("month"));
    }

    public String group() {
        return text("group");
    }

    /** The page of the group that the path names. */
    public GroupPage groupPage() {
        return visit.pages().page(group());
    }

    public Instant now() {
        return visit.site().clock().instant();
    }
}
