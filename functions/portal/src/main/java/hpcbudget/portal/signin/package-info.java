/** How a browser comes to be known as a person. */
@NullMarked
package hpcbudget.portal.signin;

import org.jspecify.annotations.NullMarked;
