package hpcbudget.formats.config;

import java.util.Optional;
import java.util.OptionalInt;

record SmtpSection(
        Mapping yaml,

        @Key(
                value = "The mail server.",
                pattern = "[a-zA-Z0-9]([a-zA-Z0-9.-]{0,251}[a-zA-Z0-9])?",
                mismatch = "is not a host; write one such as smtp.example.org, and give the port apart")
        String host,

        @Key(value = "Without it, 587 for starttls, 465 for tls and 25 for none.", min = 1, max = 65535)
        OptionalInt port,

        @Key(value = "How the connection is encrypted. The server's certificate is checked.", orElse = "starttls")
        AdapterConfig.Smtp.Security security,

        @Key("The name to sign in with, if the server wants one.")
        Optional<String> user,

        @Key("The file that holds that user's password.") Optional<String> passwordFile) {

    AdapterConfig.Smtp toServer() {
        if (user.isPresent() != passwordFile.isPresent()) {
            throw yaml.missing(user.isPresent() ? "passwordFile" : "user");
        }
        if (user.isPresent() && security == AdapterConfig.Smtp.Security.NONE) {
            throw yaml.error("security", "the password would be sent unencrypted; write starttls or tls");
        }
        int usual = switch (security) {
            case STARTTLS -> 587;
            case TLS -> 465;
            case NONE -> 25;
        };
        return new AdapterConfig.Smtp(
                host,
                port.orElse(usual),
                security,
                user.map(name -> new AdapterConfig.Smtp.Login(name, passwordFile.orElseThrow())));
    }
}
