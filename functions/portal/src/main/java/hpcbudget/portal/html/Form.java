package hpcbudget.portal.html;

import hpcbudget.core.common.LabelledValue;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Parameter;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A form. One that posts is folded away until it is wanted.
 *
 * @param title empty for one that is always open
 */
public record Form(
        String title, String method, String action, List<Field> fields, List<LabelledValue> hidden, String button)
        implements Block {
    public record Field(Parameter parameter, String value) {
        public String type() {
            return switch (parameter.type()) {
                case TEXT -> "text";
                case AMOUNT, COUNT -> "number";
                case DATE -> "date";
            };
        }

        public String step() {
            return parameter.type() == Parameter.Type.AMOUNT ? "any" : "1";
        }

        public boolean numeric() {
            return type().equals("number");
        }

        public List<Link> choices() {
            return parameter.choices().stream()
                    .map(choice -> new Link(choice, "", choice.equals(value)))
                    .toList();
        }

        public boolean chosen() {
            return !parameter.choices().isEmpty();
        }
    }

    /** Asks the same page again, with other values. */
    public static Form query(Call call, String action, List<Parameter> parameters, String button) {
        return new Form("", "get", action, fields(call.values(), parameters), List.of(), button);
    }

    /** Each rendering has an id of its own, so that sending it twice changes things once. */
    public static Form post(Call call, String title, String action, List<Parameter> parameters, String button) {
        boolean again = call.request().changes();
        return new Form(
                title,
                "post",
                action,
                fields(again ? call.values() : Map.of(), parameters),
                List.of(
                        new LabelledValue("formKey", call.formKey()),
                        new LabelledValue("id", UUID.randomUUID().toString()),
                        new LabelledValue(
                                "back",
                                again ? call.text("back") : call.request().target())),
                button);
    }

    public boolean folded() {
        return !title.isEmpty();
    }

    private static List<Field> fields(Map<String, String> values, List<Parameter> parameters) {
        return parameters.stream()
                .map(parameter -> new Field(parameter, values.getOrDefault(parameter.name(), "")))
                .toList();
    }
}
