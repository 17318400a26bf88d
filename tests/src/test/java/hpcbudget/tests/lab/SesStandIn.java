package hpcbudget.tests.lab;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** What the emulators lack of SES: its regions, identities and their DKIM, the sandbox, quotas and the suppression list. */
public final class SesStandIn {
    /** Two of the regions in which ParallelCluster runs and SES has no endpoint. */
    static final Set<String> WITHOUT_SES = Set.of("ap-east-1", "ap-southeast-7");

    private static final int SUPPRESSED_ON_A_PAGE = 2;

    /** An address or a domain. The statuses are SES's own words, such as {@code PENDING}. */
    public record Identity(boolean verified, String dkimStatus, boolean signing, String mailFromStatus) {
        public static final Identity SIGNING_DOMAIN = new Identity(true, "SUCCESS", true, null);
        public static final Identity BARE_ADDRESS = new Identity(true, "NOT_STARTED", false, null);

        Object json() {
            return Map.of(
                    "VerifiedForSendingStatus",
                    verified,
                    "DkimAttributes",
                    Map.of("Status", dkimStatus, "SigningEnabled", signing),
                    "MailFromAttributes",
                    mailFromStatus == null
                            ? Map.of()
                            : Map.of("MailFromDomain", "bounce.example.org", "MailFromDomainStatus", mailFromStatus));
        }
    }

    private final Set<String> unverified = ConcurrentHashMap.newKeySet();
    private final List<String> suppressed = new CopyOnWriteArrayList<>();
    private final AtomicInteger throttles = new AtomicInteger();
    private volatile Map<String, Identity> identities = Map.of("example.org", Identity.SIGNING_DOMAIN);
    private volatile String region = SynthesizedStack.REGION;
    private volatile boolean sandbox;
    private volatile SesSending sending;

    /** Puts the account in the sandbox, where these addresses and domains are not verified. */
    public void sandbox(String... names) {
        sandbox = true;
        unverified.addAll(List.of(names));
    }

    /** From now on, letters are held to this rate, and counted there instead of being read. */
    public SesSending sendAt(int perSecond, Duration latency) {
        sending = new SesSending(perSecond, latency);
        return sending;
    }

    public void verifyAll() {
        unverified.clear();
    }

    /** Replaces the account's identities. */
    public void identities(Map<String, Identity> byName) {
        identities = byName;
    }

    /** Identities and production access belong to one region. In every other, the account has neither. */
    public void setUpIn(String name) {
        region = name;
    }

    public void suppress(String... addresses) {
        suppressed.addAll(List.of(addresses));
    }

    /** Every action but sending is limited to one request a second, which the account's other programs share. */
    public void throttle(int requests) {
        throttles.set(requests);
    }

    /** Nothing if the call is the emulator's to answer. */
    Optional<String> answer(Call call) {
        if (WITHOUT_SES.contains(call.region())) {
            throw new JsonHttp.NoAnswer();
        }
        boolean setUp = call.region().equals(region);
        if (call.operation().equals("SendRawEmail")) {
            return send(JsonHttp.form(call.body()).get("Destinations.member.1"), setUp);
        }
        if (call.path().startsWith("/v2/") && throttles.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new JsonHttp.Refusal("TooManyRequestsException", "Rate exceeded");
        }
        return Optional.ofNullable(
                switch (call.operation()) {
                    case "GetSendQuota" ->
                        "<GetSendQuotaResponse><GetSendQuotaResult><MaxSendRate>"
                                + (sending == null ? 50 : sending.perSecond)
                                + "</MaxSendRate></GetSendQuotaResult></GetSendQuotaResponse>";
                    case "GetAccount" ->
                        JsonHttp.json(Map.of("SendingEnabled", true, "ProductionAccessEnabled", setUp && !sandbox));
                    case "GetEmailIdentity" -> JsonHttp.json(identity(call.lastOfPath(), setUp));
                    case "ListSuppressedDestinations" ->
                        JsonHttp.json(suppressedFrom(
                                Integer.parseInt(JsonHttp.form(call.query()).getOrDefault("NextToken", "0"))));
                    default -> null;
                });
    }

    /** A letter to a suppressed address is accepted like any other, and goes nowhere. */
    private Optional<String> send(String to, boolean setUp) {
        if (!setUp || unverified.contains(to)) {
            throw new JsonHttp.Refusal("MessageRejected", "Email address is not verified.");
        }
        if (sending != null) {
            sending.send(to);
        }
        return sending != null || suppressed.stream().anyMatch(to::equalsIgnoreCase)
                ? Optional.of(
                        "<SendRawEmailResponse><SendRawEmailResult><MessageId>1</MessageId></SendRawEmailResult></SendRawEmailResponse>")
                : Optional.empty();
    }

    private Object identity(String name, boolean setUp) {
        if (!setUp || unverified.contains(name) || !identities.containsKey(name)) {
            throw new JsonHttp.Refusal("NotFoundException", "Email identity " + name + " does not exist.");
        }
        return identities.get(name).json();
    }

    private Object suppressedFrom(int offset) {
        Map<String, Object> page = new HashMap<>();
        page.put(
                "SuppressedDestinationSummaries",
                suppressed.stream()
                        .skip(offset)
                        .limit(SUPPRESSED_ON_A_PAGE)
                        .map(address ->
                                Map.of("EmailAddress", address, "Reason", "BOUNCE", "LastUpdateTime", 1_741_564_800))
                        .toList());
        if (offset + SUPPRESSED_ON_A_PAGE < suppressed.size()) {
            page.put("NextToken", String.valueOf(offset + SUPPRESSED_ON_A_PAGE));
        }
        return page;
    }
}
