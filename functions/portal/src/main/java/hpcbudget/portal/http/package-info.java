/** Requests and responses, apart from the server that carries them. */
@NullMarked
package hpcbudget.portal.http;

import org.jspecify.annotations.NullMarked;
