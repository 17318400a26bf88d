package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Keeps members' caps, in the sequence in which they were set. */
public record CapRepository(StoreSession session) {
    private static final RecordType<MemberCap> CAPS = new RecordType<>("member-caps", MemberCap.class);

    public Collection<MemberCap> all() {
        return session.all(CAPS).values();
    }

    /** By group and user. */
    public Map<GroupName, Map<String, MemberCap>> inForce() {
        Map<GroupName, Map<String, MemberCap>> caps = new HashMap<>();
        all().forEach(cap -> caps.computeIfAbsent(cap.group(), unused -> new TreeMap<>())
                .compute(cap.user(), (user, earlier) -> cap.amount() == null ? null : cap));
        caps.values().removeIf(Map::isEmpty);
        return caps;
    }

    public void add(MemberCap cap) {
        session.commit(List.of(CAPS.put(String.format(Locale.ROOT, "%09d", all().size()), cap)));
    }
}
