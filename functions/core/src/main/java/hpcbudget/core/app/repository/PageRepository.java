package hpcbudget.core.app.repository;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.report.page.GroupJobs;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Keeps what cycles prepare for the portal: each group's page and jobs, and each person's roles. */
public record PageRepository(StoreSession session) {
    /** For each prepared record, by its collection and key, a checksum of what it holds. */
    public record Checksums(SortedMap<String, Long> byRecord) {}

    private static final RecordType<Instant> PREPARED = new RecordType<>("pages-prepared", Instant.class);
    private static final RecordType<Checksums> CHECKSUMS = new RecordType<>("page-checksums", Checksums.class);
    private static final RecordType<GroupPage> PAGES = new RecordType<>("pages", GroupPage.class);
    private static final RecordType<GroupJobs> JOBS = new RecordType<>("page-jobs", GroupJobs.class);
    private static final RecordType<Roles> ROLES = new RecordType<>("roles", Roles.class);

    /** The time of the cycle whose figures they have. */
    public Optional<Instant> prepared() {
        return PREPARED.read(session);
    }

    public Optional<GroupPage> page(String group) {
        return session.get(PAGES, key(group));
    }

    public GroupJobs jobs(GroupName group) {
        return session.get(JOBS, key(group.toString())).orElse(GroupJobs.NONE);
    }

    public Roles roles(EmailAddress person) {
        return session.get(ROLES, key(person.text())).orElse(Roles.none(person));
    }

    /**
     * Writes those that have changed, and removes those that are gone. If that takes several commits, their checksums are
     * first marked as unknown, so that a cycle which dies half way leaves no record that a later one would overlook.
     */
    public void replace(Instant at, Collection<Roles> people, List<GroupPage> pages, Map<GroupName, GroupJobs> jobs) {
        Map<String, Write> wanted = new LinkedHashMap<>();
        Stream.of(
                        people.stream()
                                .map(roles -> ROLES.put(key(roles.person().text()), roles)),
                        pages.stream()
                                .map(page -> PAGES.put(
                                        key(page.status().group().name().toString()), page)),
                        jobs.entrySet().stream()
                                .map(each -> JOBS.put(key(each.getKey().toString()), each.getValue())))
                .flatMap(writes -> writes)
                .forEach(write -> wanted.put(write.collection().name() + " " + write.key(), write));
        SortedMap<String, Long> before =
                CHECKSUMS.read(session).map(Checksums::byRecord).orElseGet(TreeMap::new);
        SortedMap<String, Long> during = new TreeMap<>(before);
        SortedMap<String, Long> after = new TreeMap<>();
        List<Write> writes = new ArrayList<>();
        before.keySet().stream().filter(name -> !wanted.containsKey(name)).forEach(name -> {
            during.put(name, -1L);
            writes.add(deletion(name));
        });
        wanted.forEach((name, write) -> {
            Long sum = checksum(write);
            after.put(name, sum);
            if (!sum.equals(before.get(name))) {
                during.put(name, -1L);
                writes.add(write);
            }
        });
        if (writes.size() + 2 > StoreSession.MAX_WRITES) {
            session.commit(List.of(CHECKSUMS.put(new Checksums(during))));
        }
        if (!writes.isEmpty()) {
            writes.add(CHECKSUMS.put(new Checksums(after)));
        }
        writes.add(PREPARED.put(at));
        session.commitInPieces(writes);
    }

    private static Write deletion(String name) {
        return Stream.of(ROLES, PAGES, JOBS)
                .filter(collection -> name.startsWith(collection.name() + " "))
                .findFirst()
                .orElseThrow()
                .delete(name.substring(name.indexOf(' ') + 1));
    }

    /** Keys are ASCII, and a name is not case-sensitive. */
    private static String key(String name) {
        return digest(GroupName.fold(name)).toString();
    }

    private static long checksum(Write write) {
        return digest(String.valueOf(write.value())).getMostSignificantBits();
    }

    private static UUID digest(String text) {
        byte[] bytes = new byte[2 * text.length()];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) (text.charAt(index / 2) >> (index % 2 * 8));
        }
        return UUID.nameUUIDFromBytes(bytes);
    }
}
