package hpcbudget.core.report.view;

import hpcbudget.core.report.mail.MailView;
import hpcbudget.core.report.status.StatusView;

/** All of one policy's wording. */
public interface PolicyView extends StatusView, MailView {}
