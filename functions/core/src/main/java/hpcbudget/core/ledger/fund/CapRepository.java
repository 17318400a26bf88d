package hpcbudget.core.ledger.fund;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Keeps members' caps, in the sequence in which they were set. */
public record CapRepository(StoreSession session) {
    private static final RecordType<MemberCap> CAPS = new RecordType<>("member-caps", MemberCap.class);

    public Collection<MemberCap> all() {
        return session.all(CAPS).values();
    }

    public Map<GroupName, List<MemberCap>> byGroup() {
        return all().stream().collect(groupingBy(MemberCap::group));
    }

    /** By group and user. */
    public Map<GroupName, Map<String, MemberCap>> inForce() {
        Map<GroupName, Map<String, MemberCap>> caps = new HashMap<>();
        byGroup().forEach((group, history) -> caps.put(group, MemberCap.inForce(history)));
        caps.values().removeIf(Map::isEmpty);
        return caps;
    }

    public void add(MemberCap cap) {
        session.commit(List.of(CAPS.put(String.format(Locale.ROOT, "%09d", all().size()), cap)));
    }
}
