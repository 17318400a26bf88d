package hpcbudget.core.mail;

import hpcbudget.core.value.EmailAddress;
import java.time.Instant;
import java.util.List;

/** A message before it is laid out. All of its text is plain. */
public record Letter(EmailAddress from, EmailAddress to, Instant date, String subject, List<Part> parts) {}
