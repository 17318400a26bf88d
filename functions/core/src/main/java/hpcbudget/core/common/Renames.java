package hpcbudget.core.common;

import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The groups that took a new name and kept their account, in order. What was stored under an earlier name stays as it is, and is read under the present one. */
public record Renames(List<Rename> all) {
    public record Rename(GroupName from, GroupName to, Instant at) {}

    public static final Renames NONE = new Renames(List.of());

    /** What the group that had a name at some time is called now. A group that takes the name later is another. */
    public GroupName presentName(GroupName name, Instant then) {
        GroupName present = name;
        for (Rename rename : all) {
            if (rename.from().equals(present) && !then.isAfter(rename.at())) {
                present = rename.to();
            }
        }
        return present;
    }

    public GroupName presentName(GroupName name, LocalDate then) {
        return presentName(name, DateRange.startOf(then));
    }

    /** For each earlier name, the present one of the group that last had it. */
    public Map<GroupName, GroupName> byFormerName() {
        return all.stream()
                .collect(toMap(
                        Rename::from, rename -> presentName(rename.to(), rename.at()), (earlier, later) -> later));
    }

    public Renames with(List<Rename> more) {
        return new Renames(Stream.concat(all.stream(), more.stream()).toList());
    }
}
