package hpcbudget.core.policy.funds;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.PolicyStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What each member of a group has spent, and what those with a limit of their own have left. */
public record MembersStatus(GroupName group, List<Member> members) implements PolicyStatus {
    /**
     * One member.
     *
     * @param available for jobs under the group's own account; nothing unless a cap or a fund limits them
     * @param capped whether it is an owner's cap that leaves so little, and not a fund's terms
     */
    public record Member(String name, Money spent, @Nullable Money available, boolean capped) {}

    public MembersStatus only(Predicate<String> users) {
        return new MembersStatus(
                group,
                members.stream().filter(member -> users.test(member.name())).toList());
    }

    public Optional<Member> member(String user) {
        return members.stream().filter(member -> member.name().equals(user)).findFirst();
    }

    @Override
    public List<String> arithmetic() {
        return members.stream()
                .filter(Member::capped)
                .map(member -> "The cap on " + member.name() + " leaves " + member.available() + ".")
                .toList();
    }

    @Override
    public String summary() {
        long limited =
                members.stream().filter(member -> member.available() != null).count();
        return limited == 0 ? "" : Text.count(limited, "member") + " with a limit";
    }
}
