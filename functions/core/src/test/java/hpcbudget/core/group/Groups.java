package hpcbudget.core.group;

import hpcbudget.core.value.Account;
import hpcbudget.core.value.GroupName;
import java.util.List;
import java.util.stream.Stream;

/** Groups with defaults. */
public final class Groups {
    private Groups() {}

    public static Group named(String name) {
        return new Group(
                new GroupName(name),
                new Account(name),
                List.of(),
                Mode.ENFORCE,
                Budget.NONE,
                Keeping.CORE_LIMIT,
                null,
                "");
    }

    public static Roster roster(String... names) {
        return new Roster(Stream.of(names).map(Groups::named).toList());
    }
}
