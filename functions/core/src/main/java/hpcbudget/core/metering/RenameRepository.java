package hpcbudget.core.metering;

import hpcbudget.core.common.Renames;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.List;

/** Keeps groups' earlier names, by which the bill, entries and edits of the sheets still know them. */
public record RenameRepository(StoreSession session) {
    private static final RecordType<Renames> RENAMES = new RecordType<>("renames", Renames.class);

    public Renames read() {
        return RENAMES.read(session).orElse(Renames.NONE);
    }

    /** Records each group whose name has gone since an earlier time, while a new name has its account. */
    public void notice(GroupDirectory before, Instant then, GroupDirectory after, Instant now) {
        List<Group> gone = before.groups().stream()
                .filter(group -> after.named(group.name()).isEmpty())
                .toList();
        if (gone.isEmpty()) {
            return;
        }
        Renames known = read();
        List<Renames.Rename> found = gone.stream()
                .flatMap(old -> after
                        .withAccount(old.account().name())
                        .map(Group::name)
                        .filter(name -> before.named(name).isEmpty())
                        .map(name -> new Renames.Rename(known.presentName(old.name(), then), name, now))
                        .stream())
                .filter(rename -> !rename.from().equals(rename.to()))
                .toList();
        if (!found.isEmpty()) {
            session.commit(List.of(RENAMES.put(known.with(found))));
        }
    }

    /** Dates later renames now. Until its date, a rename also takes in any new group that has the earlier name. */
    public void rewindTo(Instant now) {
        Renames known = read();
        Renames rewound = new Renames(known.all().stream()
                .map(each -> each.at().isAfter(now) ? new Renames.Rename(each.from(), each.to(), now) : each)
                .toList());
        if (!rewound.equals(known)) {
            session.commit(List.of(RENAMES.put(rewound)));
        }
    }
}
