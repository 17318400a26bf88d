/** The YAML configuration. */
@NullMarked
package hpcbudget.formats.config;

import org.jspecify.annotations.NullMarked;
