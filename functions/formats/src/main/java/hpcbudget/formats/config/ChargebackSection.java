package hpcbudget.formats.config;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.report.finance.ChargebackRules;
import java.util.List;
import java.util.Optional;
import java.util.Set;

record ChargebackSection(
        Mapping yaml,

        @Key("The AWS account that a chargeback names. Without it, those that Cost Explorer reports.")
        Optional<String> awsAccount,

        @Key(value = "What the journal credits with all that it charges.", orElse = ChargebackRules.RECOVERY_CODE)
        String recoveryCode,

        @Key(value = "What the journal debits with unfunded cost.", orElse = FundRow.UNFUNDED)
        String unfundedCode,

        @Key(
                value = "How the journal writes its date, with yyyy, yy, MMM, MM and dd.",
                orElse = ChargebackRules.DATE_FORMAT,
                pattern = "((yyyy|yy|MMM|MM|dd)[-/. ]?){1,3}",
                mismatch = "is not a date format; write one such as MM/dd/yyyy")
        String dateFormat,

        @Key("The journal's columns, in order.") List<ColumnSection> columns) {

    record ColumnSection(
            Mapping yaml,
            @Key("Its heading.") String name,
            @Key("What it holds.") Optional<ChargebackRules.Value> value,

            @Key("In place of a value, the text of every row. With neither, the column is empty.")
            Optional<String> text) {

        ChargebackRules.Column toColumn() {
            if (value.isPresent() && text.isPresent()) {
                throw yaml.error("text", "a column holds either a value or a text; remove one of them");
            }
            return new ChargebackRules.Column(name, value, text.orElse(""));
        }
    }

    ChargebackRules toRules() {
        Set<ChargebackRules.Value> values =
                columns.stream().flatMap(column -> column.value().stream()).collect(toSet());
        boolean bothSides = values.contains(ChargebackRules.Value.AMOUNT)
                || values.containsAll(Set.of(ChargebackRules.Value.DEBIT, ChargebackRules.Value.CREDIT));
        if (!columns.isEmpty() && !(bothSides && values.contains(ChargebackRules.Value.CODE))) {
            throw yaml.error(
                    "columns",
                    "with these the journal could not be posted; give a column the value code, and either one amount, or one debit and one credit");
        }
        return new ChargebackRules(
                awsAccount,
                recoveryCode,
                unfundedCode,
                dateFormat,
                columns.isEmpty()
                        ? ChargebackRules.DEFAULT.columns()
                        : columns.stream().map(ColumnSection::toColumn).toList());
    }
}
