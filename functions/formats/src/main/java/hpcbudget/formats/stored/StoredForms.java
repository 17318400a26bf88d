package hpcbudget.formats.stored;

import static java.util.stream.Collectors.toMap;

import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the stored form of a value. One that is not the core's, such as a date, is stored as it is. */
public final class StoredForms {
    public static final StatusForms STATUS = new StatusFormsImpl();
    public static final LedgerForms LEDGER = new LedgerFormsImpl();

    private static final Map<Class<?>, Form<?, ?>> FORMS = Stream.of(
                    new SiteFormsImpl().forms(),
                    new JobFormsImpl().forms(),
                    new BillFormsImpl().forms(),
                    new MachineFormsImpl().forms(),
                    new MeterFormsImpl().forms(),
                    new InstanceFormsImpl().forms(),
                    LEDGER.forms(),
                    new FundFormsImpl().forms(),
                    new SlurmFormsImpl().forms(),
                    STATUS.forms(),
                    new ClusterFormsImpl().forms(),
                    new MailFormsImpl().forms(),
                    new PortalFormsImpl().forms())
            .flatMap(List::stream)
            .collect(toMap(Form::domain, form -> form));

    private StoredForms() {}

    public static Object store(Object value) {
        Form<?, ?> form = FORMS.get(value.getClass());
        return form == null ? value : form.store(value);
    }

    public static <T> T open(InputStream json, Class<T> type) throws IOException {
        Form<?, ?> form = FORMS.get(type);
        return form == null ? Json.read(json, type) : type.cast(form.open(json));
    }

    /** The record that stands for a type in the store. */
    public static Class<?> of(Class<?> type) {
        Form<?, ?> form = FORMS.get(type);
        return form == null ? type : form.stored();
    }
}
