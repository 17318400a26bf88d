package hpcbudget.core.app.repository;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.common.Checksum;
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

    /** The jobs of several groups, by their folded names. */
    public record JobLists(SortedMap<String, GroupJobs> byGroup) {}

    /** A busy group's jobs change in every cycle, and AWS charges for each write, so groups share this many records. */
    private static final int JOB_RECORDS = 64;

    private static final RecordType<Instant> PREPARED = new RecordType<>("pages-prepared", Instant.class);
    private static final RecordType<Checksums> CHECKSUMS = new RecordType<>("page-checksums", Checksums.class);
    private static final RecordType<GroupPage> PAGES = new RecordType<>("pages", GroupPage.class);
    private static final RecordType<JobLists> JOBS = new RecordType<>("page-jobs", JobLists.class, true);
    private static final RecordType<Roles> ROLES = new RecordType<>("roles", Roles.class);

    /** The time of the cycle whose figures they have. */
    public Optional<Instant> prepared() {
        return PREPARED.read(session);
    }

    public Optional<GroupPage> page(String group) {
        return session.get(PAGES, key(group));
    }

    public GroupJobs jobs(GroupName group) {
        return session.get(JOBS, jobsKey(group))
                .map(lists -> lists.byGroup().get(group.folded()))
                .orElse(GroupJobs.NONE);
    }

    public Roles roles(EmailAddress person) {
        return session.get(ROLES, key(person.text())).orElse(Roles.none(person));
    }

    /** Writes those that have changed, and removes those that are gone. */
    public void replace(Instant at, Collection<Roles> people, List<GroupPage> pages, Map<GroupName, GroupJobs> jobs) {
        Map<String, SortedMap<String, GroupJobs>> shared = new TreeMap<>();
        jobs.forEach((group, list) -> shared.computeIfAbsent(jobsKey(group), unused -> new TreeMap<>())
                .put(group.folded(), list));
        List<Write> records = new ArrayList<>();
        people.forEach(roles -> records.add(ROLES.put(key(roles.person().text()), roles)));
        pages.forEach(
                page -> records.add(PAGES.put(key(page.status().group().name().toString()), page)));
        shared.forEach((key, lists) -> records.add(JOBS.put(key, new JobLists(lists))));
        writeChanges(at, records);
    }

    /**
     * If this takes several commits, the checksums are first marked as unknown, so that a cycle which dies half way leaves
     * no record that a later one would overlook.
     */
    private void writeChanges(Instant at, List<Write> records) {
        Map<String, Write> wanted = new LinkedHashMap<>();
        records.forEach(write -> wanted.put(write.collection().name() + " " + write.key(), write));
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
            Long sum = new Checksum().add(String.valueOf(write.value())).value();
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
        String folded = GroupName.fold(name);
        byte[] bytes = new byte[2 * folded.length()];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) (folded.charAt(index / 2) >> (index % 2 * 8));
        }
        return UUID.nameUUIDFromBytes(bytes).toString();
    }

    private static String jobsKey(GroupName group) {
        return Integer.toString(Math.floorMod(new Checksum().add(group.folded()).value(), JOB_RECORDS));
    }
}
