/** What is common to the pages that are made from templates. */
@NullMarked
package hpcbudget.formats.page;

import org.jspecify.annotations.NullMarked;
