package hpcbudget.formats.stored;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.repository.PageRepository;
import hpcbudget.core.app.submission.MoneyRequest;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.core.report.status.GroupStatus;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;

/** What the portal keeps, and what cycles prepare for it. */
@Mapper(config = SharedForms.class)
interface PortalForms extends SharedForms {
    record StoredRoles(
            EmailAddress person,
            boolean administrator,
            boolean finance,
            List<GroupName> owned,
            List<StoredMembership> memberships) {}

    record StoredMembership(GroupName group, String user) {}

    record StoredCredential(
            String hash,
            StoredCredentialKind kind,
            EmailAddress person,
            String label,
            Instant issued,
            Instant expires) {}

    enum StoredCredentialKind {
        SESSION,
        TOKEN
    }

    record StoredSubmission(String id, Instant at, EmailAddress by, StoredAction action, String reason) {}

    record StoredAction(
            StoredActionKind kind,
            String group,
            String subject,
            String fund,
            BigDecimal amount,
            @Nullable LocalDate day,
            @Nullable String cluster) {}

    enum StoredActionKind {
        CAP,
        MOVE,
        BOOST,
        FREEZE,
        UNFREEZE,
        GRANT,
        REQUEST,
        ACCEPT,
        DECLINE,
        CLOSE_MONTH
    }

    record StoredProgress(StoredSubmission submission, StoredState state, String refusal) {}

    enum StoredState {
        WAITING,
        DONE,
        REFUSED
    }

    record StoredRequest(
            String id,
            GroupName group,
            AccountName account,
            EmailAddress by,
            String user,
            BigDecimal amount,
            StoredUnit unit,
            String reason,
            Instant at,
            @Nullable StoredDecision decision) {}

    enum StoredUnit {
        USD,
        UNITS
    }

    record StoredDecision(boolean accepted, EmailAddress by, String reason, Instant at) {}

    record StoredPage(
            StatusForms.StoredGroupStatus status,
            List<StoredPoint> chart,
            List<StoredShare> shares,
            List<StoredWaste> waste,
            String wasteAdvice) {}

    record StoredPoint(LocalDate day, @Nullable Long spent, long pace) {}

    record StoredShare(String user, String queue, Money cost) {}

    record StoredWaste(String queue, Money used, Money unusedCores, Money booting, Money idle) {}

    record StoredJobLists(SortedMap<String, StoredJobs> byGroup) {}

    record StoredJobs(List<StoredStarted> started, List<StoredWaiting> waiting) {}

    record StoredStarted(
            String id,
            String cluster,
            String user,
            String queue,
            String state,
            Instant start,
            ServiceUnits coreHours,
            @Nullable Money cost,
            String basis) {}

    record StoredWaiting(long id, String user, Instant submitted, String reason) {}

    record StoredChecksums(SortedMap<String, Long> byRecord) {}

    StoredRoles store(Roles value);

    Roles open(StoredRoles stored);

    StoredCredential store(Credential value);

    Credential open(StoredCredential stored);

    StoredSubmission store(Submission value);

    Submission open(StoredSubmission stored);

    StoredProgress store(Submission.Progress value);

    Submission.Progress open(StoredProgress stored);

    StoredRequest store(MoneyRequest value);

    MoneyRequest open(StoredRequest stored);

    StoredPage store(GroupPage value);

    GroupPage open(StoredPage stored);

    StoredJobLists store(PageRepository.JobLists value);

    PageRepository.JobLists open(StoredJobLists stored);

    StoredChecksums store(PageRepository.Checksums value);

    PageRepository.Checksums open(StoredChecksums stored);

    default StatusForms.StoredGroupStatus store(GroupStatus value) {
        return StoredForms.STATUS.store(value);
    }

    default GroupStatus open(StatusForms.StoredGroupStatus stored) {
        return StoredForms.STATUS.open(stored);
    }

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(Roles.class, StoredRoles.class, this::store, this::open),
                new Form<>(Credential.class, StoredCredential.class, this::store, this::open),
                new Form<>(Submission.class, StoredSubmission.class, this::store, this::open),
                new Form<>(Submission.Progress.class, StoredProgress.class, this::store, this::open),
                new Form<>(MoneyRequest.class, StoredRequest.class, this::store, this::open),
                new Form<>(GroupPage.class, StoredPage.class, this::store, this::open),
                new Form<>(PageRepository.JobLists.class, StoredJobLists.class, this::store, this::open),
                new Form<>(PageRepository.Checksums.class, StoredChecksums.class, this::store, this::open));
    }
}
