package hpcbudget.core.ledger.fund;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Renames;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Keeps members' caps, in the sequence in which they were set. */
public record CapRepository(StoreSession session) {
    private static final RecordType<MemberCap> CAPS = new RecordType<>("member-caps", MemberCap.class);

    public Collection<MemberCap> all() {
        return session.all(CAPS).values();
    }

    /** By groups' present names. */
    public Map<GroupName, List<MemberCap>> byGroup() {
        Renames renames = new RenameRepository(session).read();
        return all().stream()
                .map(cap -> cap.in(renames.presentName(cap.group(), cap.at())))
                .collect(groupingBy(MemberCap::group));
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

    /**
     * Dates later caps now. A first day that came from the wrong clock becomes today, and one that was chosen stays.
     * A cap can inherit that day from an earlier one, so the latest are written first, in case this is cut short.
     */
    public void rewindTo(Instant now) {
        TreeMap<String, MemberCap> later = new TreeMap<>(session.all(CAPS));
        later.values().removeIf(cap -> !cap.at().isAfter(now));
        Set<LocalDate> wrongDays =
                later.values().stream().map(cap -> DateRange.dayOf(cap.at())).collect(toSet());
        later.replaceAll(
                (key, cap) -> cap.dated(wrongDays.contains(cap.from()) ? DateRange.dayOf(now) : cap.from(), now));
        session.commitInPieces(later.descendingMap().entrySet().stream()
                .map(each -> CAPS.put(each.getKey(), each.getValue()))
                .toList());
    }
}
