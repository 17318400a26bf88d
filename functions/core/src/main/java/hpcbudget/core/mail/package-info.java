/** Letters, and the outbox that sends each once. */
@NullMarked
package hpcbudget.core.mail;

import org.jspecify.annotations.NullMarked;
