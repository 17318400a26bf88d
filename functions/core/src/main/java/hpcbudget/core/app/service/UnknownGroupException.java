package hpcbudget.core.app.service;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import java.util.List;

/** No group that the actor may see has that name. */
public final class UnknownGroupException extends NotFoundException {
    private static final long serialVersionUID = 1;

    private final String name;
    private final transient List<GroupName> known;

    UnknownGroupException(String name, List<GroupName> known) {
        super("there is no group " + Text.quote(name));
        this.name = name;
        this.known = known;
    }

    public String name() {
        return name;
    }

    /** Those that the actor may see. */
    public List<GroupName> known() {
        return known;
    }
}
