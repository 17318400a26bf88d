/** The SDK's clients, and their failures in plain words. */
@NullMarked
package hpcbudget.aws.client;

import org.jspecify.annotations.NullMarked;
