package hpcbudget.core.app.doctor;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import java.util.List;
import java.util.function.Supplier;

/** One thing that was looked at, and what was wrong with it. */
public record Check(String name, List<Problem> problems) {
    /** A check that cannot be made is reported, never passed. */
    public static Check of(String name, Supplier<List<Problem>> look) {
        try {
            return new Check(name, look.get());
        } catch (UnavailableException failure) {
            return new Check(
                    name, List.of(Problem.failure("doctor/" + name, "This could not be checked", failure.reason())));
        }
    }

    /** As it was made of one of several clusters. */
    Check on(String cluster) {
        return new Check(name + " (" + cluster + ")", problems);
    }

    public boolean isOf(String cluster) {
        return name.endsWith(" (" + cluster + ")");
    }

    public boolean failed() {
        return problems.stream().anyMatch(Problem::failure);
    }
}
