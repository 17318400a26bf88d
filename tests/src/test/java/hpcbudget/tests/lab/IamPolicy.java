package hpcbudget.tests.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;

/** As much of IAM as the stack's policies use: allowing statements, wildcards in resources, and StringEquals for one value or several. */
record IamPolicy(JsonNode document) {
    boolean allows(Call.Need need) {
        return JsonHttp.each(document.get("Statement"))
                .anyMatch(statement -> JsonHttp.texts(statement.get("Action")).contains(need.action())
                        && JsonHttp.texts(statement.get("Resource")).stream()
                                .anyMatch(pattern -> need.resource()
                                        .matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")))
                        && statement
                                .at("/Condition/StringEquals")
                                .propertyStream()
                                .allMatch(condition -> condition
                                        .getValue()
                                        .asText()
                                        .equals(need.context().get(condition.getKey())))
                        && statement
                                .at("/Condition/ForAllValues:StringEquals")
                                .propertyStream()
                                .allMatch(condition -> JsonHttp.texts(condition.getValue())
                                        .contains(need.context().get(condition.getKey()))));
    }
}
