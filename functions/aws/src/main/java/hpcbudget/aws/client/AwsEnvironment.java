package hpcbudget.aws.client;

import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;

/** The region and the credentials, found where the SDK looks for them. If there are none, it says how to give them. */
final class AwsEnvironment implements AwsCredentialsProvider {
    private static final String WITHOUT_AWS = " To run with no AWS, set costs.file and corePrice.usdPerWeek.";

    private @Nullable Region region;
    private @Nullable AwsCredentialsProvider chain;

    synchronized Region region() {
        if (region == null) {
            try {
                region = DefaultAwsRegionProviderChain.builder().build().getRegion();
            } catch (SdkClientException e) {
                throw new UnavailableException(
                        "No AWS region is set. Set AWS_REGION to the cluster's, such as eu-west-1, or give your profile one with `aws configure`."
                                + WITHOUT_AWS,
                        e);
            }
        }
        return region;
    }

    @Override
    public synchronized AwsCredentials resolveCredentials() {
        if (chain == null) {
            chain = DefaultCredentialsProvider.builder().build();
        }
        try {
            return chain.resolveCredentials();
        } catch (SdkClientException e) {
            throw new UnavailableException(
                    "There are no AWS credentials, or their session has ended. Check AWS_PROFILE, and run `aws sso login` or `aws configure`."
                            + WITHOUT_AWS,
                    e);
        }
    }

    /** The SDK reads the profiles and its variables when it builds a client, and says in plain words which line is wrong. */
    static UnavailableException unusable(RuntimeException failure) {
        return new UnavailableException(
                "The settings for AWS cannot be used: " + Text.oneLine(String.valueOf(failure.getMessage()))
                        + ". Correct ~/.aws/config, ~/.aws/credentials or the variable that begins with AWS_.",
                failure);
    }
}
