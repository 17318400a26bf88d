package hpcbudget.tests.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

/** One change to a file. Where it falls is a share of the file's length, so that it fits any file. */
record Damage(Kind kind, int perMille, String token) {
    private static final Pattern WORD = Pattern.compile("[\\w.:+@-]++");
    private static final List<String> TOKENS = List.of(
            "",
            " ",
            "\n",
            "\r",
            "\0",
            "\t",
            "\"",
            "'",
            ",",
            "|",
            ";",
            ":",
            "-",
            "[",
            "]",
            "{",
            "}",
            "&a",
            "*a",
            "<<",
            "!!x",
            "~",
            "null",
            "true",
            "#",
            "%s",
            "\\",
            "ÿ",
            "Ù£",
            "0",
            "-1",
            "0.0000001",
            "1e999999999",
            "1e-999999999",
            "NaN",
            "999999",
            "999999999",
            "2147483648",
            "9999999999",
            "999999999999",
            "9223372036854775807",
            "9".repeat(400),
            "99999T",
            "0000-01-01",
            "1970-01-01",
            "2199-12-31",
            "9999-12-31",
            "+999999999-12-31",
            "2025-02-30",
            "9999-12-31T23:59:59",
            "599-23:59:59",
            "n[0-999999999]",
            "root",
            "x".repeat(5000));

    enum Kind {
        REPLACE_A_WORD,
        INSERT,
        DELETE,
        FLIP_A_BIT,
        REPEAT_A_LINE,
        CUT_OFF
    }

    static Arbitrary<List<Damage>> some() {
        return Combinators.combine(
                        Arbitraries.oneOf(Arbitraries.just(Kind.REPLACE_A_WORD), Arbitraries.of(Kind.class)),
                        Arbitraries.integers().between(0, 999).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.of(TOKENS))
                .as(Damage::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(2);
    }

    static byte[] done(List<Damage> damages, byte[] file) {
        String text = new String(file, ISO_8859_1);
        for (Damage damage : damages) {
            text = text.isEmpty() ? text : damage.to(text);
        }
        return text.getBytes(ISO_8859_1);
    }

    private String to(String text) {
        int at = text.length() * perMille / 1000;
        String before = text.substring(0, at);
        return switch (kind) {
            case REPLACE_A_WORD ->
                WORD.matcher(text)
                        .results()
                        .filter(word -> word.end() > at && !word.group().endsWith(":"))
                        .findFirst()
                        .map(word -> text.substring(0, word.start()) + token + text.substring(word.end()))
                        .orElse(token);
            case INSERT -> before + token + text.substring(at);
            case DELETE -> before + text.substring(Math.min(text.length(), at + 1 + token.length()));
            case FLIP_A_BIT -> before + (char) (text.charAt(at) ^ (1 << token.length() % 8)) + text.substring(at + 1);
            case REPEAT_A_LINE ->
                text.substring(0, text.indexOf('\n', at) + 1) + text.substring(before.lastIndexOf('\n') + 1);
            case CUT_OFF -> before;
        };
    }
}
