/** What commands and cycles do. A service that a person calls checks what that person may see and change. */
@NullMarked
package hpcbudget.core.app.service;

import org.jspecify.annotations.NullMarked;
