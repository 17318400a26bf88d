/** What a site has decided, the ports that it is connected to, and the list of policies. */
@NullMarked
package hpcbudget.core.app;

import org.jspecify.annotations.NullMarked;
