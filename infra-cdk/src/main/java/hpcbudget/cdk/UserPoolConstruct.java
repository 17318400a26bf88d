package hpcbudget.cdk;

import java.util.List;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.cognito.AccountRecovery;
import software.amazon.awscdk.services.cognito.AutoVerifiedAttrs;
import software.amazon.awscdk.services.cognito.CognitoDomainOptions;
import software.amazon.awscdk.services.cognito.KeepOriginalAttrs;
import software.amazon.awscdk.services.cognito.Mfa;
import software.amazon.awscdk.services.cognito.MfaSecondFactor;
import software.amazon.awscdk.services.cognito.OAuthFlows;
import software.amazon.awscdk.services.cognito.OAuthScope;
import software.amazon.awscdk.services.cognito.OAuthSettings;
import software.amazon.awscdk.services.cognito.PasswordPolicy;
import software.amazon.awscdk.services.cognito.SignInAliases;
import software.amazon.awscdk.services.cognito.UserPool;
import software.amazon.awscdk.services.cognito.UserPoolClient;
import software.amazon.awscdk.services.cognito.UserPoolClientOptions;
import software.amazon.awscdk.services.cognito.UserPoolDomainOptions;
import software.constructs.Construct;

/** A Cognito user pool, for a site with no provider of its own. Anyone can prove an address to it; roles come from the sheets. */
final class UserPoolConstruct extends Construct {
    private final PortalOptions.Provider provider;

    UserPoolConstruct(Construct scope, String portalUrl) {
        super(scope, "Users");
        UserPool pool = UserPool.Builder.create(this, "Pool")
                .selfSignUpEnabled(true)
                .signInAliases(SignInAliases.builder().email(true).build())
                .signInCaseSensitive(false)
                .autoVerify(AutoVerifiedAttrs.builder().email(true).build())
                .keepOriginal(KeepOriginalAttrs.builder().email(true).build())
                .accountRecovery(AccountRecovery.EMAIL_ONLY)
                .mfa(Mfa.OPTIONAL)
                .mfaSecondFactor(MfaSecondFactor.builder().otp(true).sms(false).build())
                .passwordPolicy(PasswordPolicy.builder()
                        .minLength(12)
                        .requireDigits(true)
                        .requireLowercase(true)
                        .requireUppercase(true)
                        .requireSymbols(true)
                        .tempPasswordValidity(Duration.days(7))
                        .build())
                .removalPolicy(RemovalPolicy.RETAIN)
                .build();
        // The prefix must be unique in the region, as the last part of the stack's id is.
        pool.addDomain(
                "Domain",
                UserPoolDomainOptions.builder()
                        .cognitoDomain(CognitoDomainOptions.builder()
                                .domainPrefix("hpcbudget-" + Fn.select(2, Fn.split("/", Aws.STACK_ID)))
                                .build())
                        .build());
        UserPoolClient client = pool.addClient(
                "Client",
                UserPoolClientOptions.builder()
                        .preventUserExistenceErrors(true)
                        .oAuth(OAuthSettings.builder()
                                .flows(OAuthFlows.builder()
                                        .authorizationCodeGrant(true)
                                        .build())
                                .scopes(List.of(OAuthScope.OPENID, OAuthScope.EMAIL))
                                .callbackUrls(List.of(portalUrl + "/sign-in/finish"))
                                .build())
                        .build());
        provider = new PortalOptions.Provider(pool.getUserPoolProviderUrl(), client.getUserPoolClientId(), "", "");
        IamStatements.except(pool, "COG2", "A site that requires a second factor has a provider of its own.");
        IamStatements.except(pool, "COG3", "Threat protection needs Cognito's dearest plan.");
    }

    PortalOptions.Provider provider() {
        return provider;
    }
}
