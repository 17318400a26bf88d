package hpcbudget.core.policy.funds;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.fund.Allowance;
import hpcbudget.core.policy.PolicyStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What each member of a group has spent, and what those with a limit of their own have left. */
public record MembersStatus(GroupName group, List<Member> members) implements PolicyStatus {
    /**
     * One member.
     *
     * @param allowances one for each of the group's accounts under which a cap or a fund limits them
     */
    public record Member(String name, Money spent, List<Allowance> allowances) {
        /** Under a fund's own account, or with none the group's. */
        public Optional<Allowance> under(@Nullable AccountName account) {
            return allowances.stream()
                    .filter(each -> Objects.equals(each.account(), account))
                    .findFirst();
        }

        /** For jobs under the group's own account. */
        public @Nullable Money available() {
            return under(null).map(Allowance::available).orElse(null);
        }

        public boolean capped() {
            return under(null).filter(Allowance::capped).isPresent();
        }
    }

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
        long limited = members.stream()
                .filter(member -> !member.allowances().isEmpty())
                .count();
        return limited == 0 ? "" : Text.count(limited, "member") + " with a limit";
    }
}
