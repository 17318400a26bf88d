/** Letters as text, HTML and MIME. */
@NullMarked
package hpcbudget.formats.mail;

import org.jspecify.annotations.NullMarked;
