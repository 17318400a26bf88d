/** What a site has decided. */
@NullMarked
package hpcbudget.core.settings;

import org.jspecify.annotations.NullMarked;
