package hpcbudget.core.report.mail;

import hpcbudget.core.common.EmailAddress;
import java.time.Instant;
import java.util.List;

/** A message before it is laid out. All of its text is plain. */
public record Email(EmailAddress from, EmailAddress to, Instant date, String subject, List<EmailSection> parts) {}
