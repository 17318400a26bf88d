package hpcbudget.tests.simulation;

/** What can go wrong. A fault within a run strikes at one of its first few chances. */
enum Fault {
    CRASH_BEFORE_A_WRITE(30),
    CRASH_AFTER_A_WRITE(30),
    ANSWER_TO_A_WRITE_LOST(30),
    SECOND_RUN_AT_ONCE(30),
    STALL_PAST_THE_LEASE(30),
    STORE_THROTTLED(90),
    BILL_THROTTLED(1),
    MAIL_THROTTLED(3),
    TRANSFER_CUT_OFF(4),
    COMMAND_DELAYED(2),
    SLURMDBD_DOWN(3),
    SLURMDBD_DIES_IN_AN_APPLY(1),
    SIGNAL(30),
    WRONG_CLOCK(0),
    ODD_NAME(0),
    DAMAGED_RECORD(0),
    LOST_STORE(0),
    HAND_EDIT(0),
    BAD_CONFIGURATION(0),
    EVENT_MISSING(0),
    EVENT_LATE(0),
    EVENT_REPEATED(0),
    BILL_RESTATED(0);

    /** None for a fault that strikes between runs. */
    final int chances;

    Fault(int chances) {
        this.chances = chances;
    }
}
