package hpcbudget.formats.api;

import hpcbudget.core.app.service.CapService;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.report.finance.FundStatement;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of funds and their members, in {@code run}, {@code status}, {@code funds}, {@code cap} and a statement in dollars. */
public interface FundJson {
    record Groups(List<GroupFunds> groups) {
        public static Groups of(List<GroupStatus> groups) {
            return new Groups(groups.stream()
                    .flatMap(group -> group.under(FundsStatus.class).stream()
                            .map(funds -> new GroupFunds(
                                    funds.group(),
                                    funds.available(),
                                    funds.unfunded(),
                                    Fund.of(funds),
                                    group.under(MembersStatus.class)
                                            .map(User::of)
                                            .orElse(List.of()))))
                    .toList());
        }
    }

    record GroupFunds(GroupName name, Money available, Money unfunded, List<Fund> funds, List<User> users) {}

    record Fund(
            String name,
            String code,
            Money amount,
            Money spent,
            Money balance,
            Money lapsed,
            Money available,
            LocalDate start,
            LocalDate end,
            @Nullable AccountName account) {
        static List<Fund> of(FundsStatus status) {
            return status.funds().stream()
                    .map(fund -> new Fund(
                            fund.name(),
                            fund.code(),
                            fund.amount(),
                            fund.spent(),
                            fund.balance(),
                            fund.lapsed(),
                            fund.available(),
                            fund.days().first(),
                            fund.days().last(),
                            fund.account()))
                    .toList();
        }
    }

    record User(String name, Money spent, @Nullable Money available) {
        static List<User> of(MembersStatus status) {
            return status.members().stream()
                    .map(member -> new User(member.name(), member.spent(), member.available()))
                    .toList();
        }
    }

    record Cap(GroupName name, String user, @Nullable Money usd, LocalDate from, boolean recorded) {
        public static Cap of(CapService.Result result) {
            MemberCap cap = result.cap();
            return new Cap(cap.group(), cap.user(), cap.amount(), cap.from(), result.recorded());
        }
    }

    record Statement(
            GroupName name,
            String unit,
            LocalDate start,
            LocalDate end,
            Money balance,
            Money unfunded,
            List<StatementLine> lines) {
        public static Statement of(FundStatement statement) {
            return new Statement(
                    statement.group(),
                    Text.word(BalanceUnit.USD),
                    statement.days().first(),
                    statement.days().last(),
                    statement.balance(),
                    statement.unfunded(),
                    statement.lines().stream()
                            .map(line -> new StatementLine(
                                    line.day(),
                                    Text.word(line.kind()),
                                    line.fund(),
                                    line.code(),
                                    line.user(),
                                    line.amount(),
                                    line.balance(),
                                    line.note()))
                            .toList());
        }
    }

    record StatementLine(
            LocalDate date,
            String kind,
            String fund,
            String code,
            String user,
            Money amount,
            Money balance,
            String note) {}
}
