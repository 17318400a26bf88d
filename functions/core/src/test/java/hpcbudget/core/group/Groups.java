package hpcbudget.core.group;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import java.util.List;
import java.util.stream.Stream;

/** Groups with defaults. */
public final class Groups {
    private Groups() {}

    public static Group named(String name) {
        return new Group(
                new GroupName(name),
                new AccountName(name),
                List.of(),
                Mode.ENFORCE,
                Budget.NONE,
                PolicyType.CORE_LIMIT,
                null,
                "");
    }

    public static GroupDirectory directory(String... names) {
        return new GroupDirectory(Stream.of(names).map(Groups::named).toList());
    }
}
