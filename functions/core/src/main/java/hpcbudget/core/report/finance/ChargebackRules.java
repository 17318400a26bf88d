package hpcbudget.core.report.finance;

import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.fund.FundRow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How the site's finance office wants its month.
 *
 * @param awsAccount what to call the account, in place of the ids that the bill gives
 * @param recoveryCode what the journal credits with all that it charges
 * @param unfundedCode what it debits with the cost that no fund paid
 * @param dateFormat a pattern of {@link DateTimeFormatter}
 */
public record ChargebackRules(
        Optional<String> awsAccount,
        String recoveryCode,
        String unfundedCode,
        String dateFormat,
        List<Column> columns) {
    public static final String RECOVERY_CODE = "hpc-recovery";
    public static final String DATE_FORMAT = "yyyy-MM-dd";
    public static final ChargebackRules DEFAULT = new ChargebackRules(
            Optional.empty(),
            RECOVERY_CODE,
            FundRow.UNFUNDED,
            DATE_FORMAT,
            Stream.of(
                            Value.DATE,
                            Value.REFERENCE,
                            Value.CODE,
                            Value.GROUP,
                            Value.DESCRIPTION,
                            Value.DEBIT,
                            Value.CREDIT)
                    .map(value -> new Column(Text.word(value), Optional.of(value), ""))
                    .toList());

    /** What a column of the journal can hold. An amount is positive for a debit, and negative for a credit. */
    public enum Value {
        DATE,
        MONTH,
        REFERENCE,
        CODE,
        GROUP,
        DESCRIPTION,
        DEBIT,
        CREDIT,
        AMOUNT
    }

    /** Without a value, it has the same text in every row. */
    public record Column(String name, Optional<Value> value, String text) {}
}
