/** What a cycle prepares for the portal, so that a group's page costs the same whatever the size of the site. */
@NullMarked
package hpcbudget.core.report.page;

import org.jspecify.annotations.NullMarked;
