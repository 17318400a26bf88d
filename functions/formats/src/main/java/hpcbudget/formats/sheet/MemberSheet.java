package hpcbudget.formats.sheet;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Member;
import hpcbudget.core.group.Membership;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.TableLayout;
import java.util.List;
import java.util.Set;

/** The sheet of members: which users of the cluster work in which groups. */
public record MemberSheet(List<Member> members, List<String> warnings) {
    public static final MemberSheet NONE = new MemberSheet(List.of(), List.of());

    private static final Column<String> USER = Column.text("user", MemberSheet::user)
            .or("username", "login(name)?")
            .orFailingThat("netid", "uid", "member")
            .required();
    private static final Column<GroupName> GROUP = GroupColumn.headed(Column.text("group", GroupName::new))
            .or("groups|groupname|lab|team|course")
            .required();
    private static final Column<EmailAddress> EMAIL =
            Column.text("email", EmailAddress::new).or("e?mail(address)?");

    private static final TableLayout LAYOUT = TableLayout.of(SizeLimit.LIST, USER, GROUP, EMAIL);

    /** A row that is repeated counts once. */
    public static MemberSheet read(InputFile file, Set<GroupName> groups) {
        var table = LAYOUT.read(file).map(row -> {
            if (!groups.contains(row.get(GROUP))) {
                throw row.error("the group " + Text.quote(row.get(GROUP).toString())
                        + " has no budget, fund or allocation; correct its name, or add it to the budget sheet");
            }
            return new Member(new Membership(row.get(GROUP), row.get(USER)), row.optional(EMAIL));
        });
        return new MemberSheet(table.rows().stream().distinct().toList(), table.warnings());
    }

    private static String user(String name) {
        if (!name.matches("[A-Za-z0-9_][A-Za-z0-9_.@-]{0,63}")) {
            throw new IllegalArgumentException(
                    Text.quote(name) + " cannot be a user of the cluster; give their login name");
        }
        return name;
    }
}
