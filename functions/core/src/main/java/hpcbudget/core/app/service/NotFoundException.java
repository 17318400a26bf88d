package hpcbudget.core.app.service;

import hpcbudget.core.common.BadInputException;

/** What was asked for does not exist, or is not the asker's to see. */
public class NotFoundException extends BadInputException {
    private static final long serialVersionUID = 1L;

    public NotFoundException(String message) {
        super(message);
    }
}
