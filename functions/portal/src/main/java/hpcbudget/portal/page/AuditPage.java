package hpcbudget.portal.page;

import hpcbudget.core.app.service.AuditService;
import hpcbudget.portal.api.Reads;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.route.Call;
import java.util.List;

/** Who changed what. */
final class AuditPage {
    private AuditPage() {}

    static Page of(Call call) {
        return Frame.around(
                call,
                "Audit",
                List.of(new Section(
                        "Changes, up to now",
                        Form.query(call, "/audit", Reads.AUDIT_FILTERS, "Filter"),
                        new Listing<>("changes", Reads.audit(call.checked(Reads.AUDIT_FILTERS)))
                                .text("When, UTC", line -> Frame.time(line.at()))
                                .text("Who", AuditService.Line::by)
                                .text("What", AuditService.Line::what)
                                .text("Why", AuditService.Line::reason)
                                .show(call, "No change fits."))));
    }
}
