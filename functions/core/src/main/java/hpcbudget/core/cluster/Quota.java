package hpcbudget.core.cluster;

import java.util.Optional;
import java.util.regex.Pattern;

/** A limit of the AWS account, by the code with which EC2 refuses a machine for it. Unlike a shortage of capacity, it does not pass. */
public record Quota(String code) {
    /** EC2 has many such codes and adds more, but forms them alike. Its limit on requests is throttling, which does pass. */
    private static final Pattern CODE =
            Pattern.compile("(?!RequestLimitExceeded)\\w+LimitExceeded|Max\\w+CountExceeded");

    /** Nothing if the error is of another kind. */
    public static Optional<Quota> behind(String errorCode) {
        return Optional.of(errorCode).filter(CODE.asMatchPredicate()).map(Quota::new);
    }

    public String description() {
        return switch (code) {
            case "VcpuLimitExceeded" -> "vCPU quota";
            case "MaxSpotInstanceCountExceeded" -> "quota of Spot vCPUs";
            case "InstanceLimitExceeded" -> "quota of instances";
            case "VolumeLimitExceeded" -> "quota of EBS storage";
            default -> "quota behind the error " + code;
        };
    }
}
