package hpcbudget.cli.embedded;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.mail.Mime;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.stored.StoredForms;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;

/** Writes each letter as an {@code .eml} file, which any mail program opens. */
public final class FolderMailer implements Mailer {
    private final Blobs folder;
    private final Mime mime = new Mime();

    public FolderMailer(Path folder) {
        this.folder = new FolderBlobs(folder);
    }

    @Override
    public void send(Email letter) {
        folder.put(fileName(letter) + ".eml", mime.encode(letter));
    }

    /** The same letter always has the same name, so one that is sent again replaces itself. */
    public static String fileName(Email letter) {
        String words =
                (letter.to() + " " + letter.subject()).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9@.]+", "-");
        String digest = UUID.nameUUIDFromBytes(Json.bytes(StoredForms.store(letter)))
                .toString()
                .substring(0, 8);
        return DateRange.dayOf(letter.date()) + "-" + words.substring(0, Math.min(words.length(), 70)) + "-" + digest;
    }
}
