package hpcbudget.tests.lab;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the emulators lack of SES: the account's standing, its quota, and refusing a recipient. */
public final class SesStandIn {
    private final Set<String> unverified = ConcurrentHashMap.newKeySet();
    private volatile boolean sandbox;

    /** Puts the account in the sandbox, where these addresses and domains are not verified. */
    public void sandbox(String... identities) {
        sandbox = true;
        unverified.addAll(List.of(identities));
    }

    public void verifyAll() {
        unverified.clear();
    }

    /** Nothing if the call is the emulator's to answer. */
    Optional<String> answer(Call call) {
        if (call.operation().equals("SendRawEmail")
                && unverified.contains(JsonHttp.form(call.body()).get("Destinations.member.1"))) {
            throw new JsonHttp.Refusal("MessageRejected", "Email address is not verified.");
        }
        return Optional.ofNullable(
                switch (call.operation()) {
                    case "GetSendQuota" ->
                        "<GetSendQuotaResponse><GetSendQuotaResult><MaxSendRate>50</MaxSendRate></GetSendQuotaResult></GetSendQuotaResponse>";
                    case "GetAccount" ->
                        JsonHttp.json(Map.of("SendingEnabled", true, "ProductionAccessEnabled", !sandbox));
                    case "GetEmailIdentity" ->
                        JsonHttp.json(Map.of("VerifiedForSendingStatus", !unverified.contains(call.lastOfPath())));
                    default -> null;
                });
    }
}
