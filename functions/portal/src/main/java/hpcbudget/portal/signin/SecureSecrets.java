package hpcbudget.portal.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.app.portal.Secrets;
import hpcbudget.formats.store.Sha256;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Secrets of 256 bits, hashed with SHA-256. */
public record SecureSecrets() implements Secrets {
    /** A generator is made for each, since one that was kept would be copied into every instance that SnapStart restores. */
    @Override
    public String random() {
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    @Override
    public String hash(String text) {
        return Sha256.hex(text.getBytes(UTF_8));
    }

    /** Takes as long wherever the two differ. */
    static boolean same(String one, String other) {
        return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
    }
}
