package hpcbudget.core.app.service;

import hpcbudget.core.common.BadInputException;

/** The actor has no right to do that. */
public final class ForbiddenException extends BadInputException {
    private static final long serialVersionUID = 1;

    public ForbiddenException(String message) {
        super(message);
    }
}
