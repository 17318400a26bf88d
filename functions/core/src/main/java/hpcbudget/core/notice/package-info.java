/** What owners and the administrator are told, and when. */
@NullMarked
package hpcbudget.core.notice;

import org.jspecify.annotations.NullMarked;
