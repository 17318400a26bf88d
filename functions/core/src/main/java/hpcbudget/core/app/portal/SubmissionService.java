package hpcbudget.core.app.portal;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.app.submission.SubmissionRepository;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import java.util.List;
import java.util.Optional;

/** Takes a person's changes, which wait for the next cycle, and says what became of them. */
public record SubmissionService(PortalSite site, Roles roles) {
    public static final int MAX_WAITING = 20;

    /**
     * Tries the change on a copy of the records first, so that a mistake is refused at once.
     *
     * @param retryKey the same one again gives the first submission back
     */
    public Submission.Progress submit(String retryKey, Submission.Action action, String reason) {
        String id = site.secrets()
                .hash(GroupName.fold(roles.person().text()) + " " + retryKey)
                .substring(0, 20);
        List<Submission.Progress> earlier = recent();
        Optional<Submission.Progress> same = earlier.stream()
                .filter(each -> each.submission().id().equals(id))
                .findFirst();
        if (same.isPresent()) {
            if (!same.get().submission().action().equals(action)) {
                throw new BadInputException("id: it was used for another change; give a new one");
            }
            return same.get();
        }
        if (earlier.stream()
                        .filter(each -> each.state() == Submission.State.WAITING)
                        .count()
                >= MAX_WAITING) {
            throw new BadInputException(MAX_WAITING
                    + " of your changes are waiting for a cycle, which is the most; try again when it has run");
        }
        Submission submission = new Submission(id, site.clock().instant(), roles.person(), action, reason);
        new SubmittedChange(ConfinedSite.readOnly(site), roles, submission).make();
        SubmissionRepository.add(site.store(), submission);
        site.startCycle();
        return new Submission.Progress(submission, Submission.State.WAITING, "");
    }

    /** The newest first. */
    public List<Submission.Progress> recent() {
        return Repositories.reading(site.store()).submissions().of(roles.person());
    }
}
