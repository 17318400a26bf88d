package hpcbudget.slurm.sacct;

import static java.util.stream.Collectors.toMap;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the cells of a column look like. This tells a record from other text, and a delimiter from one that a user typed. */
enum CellShape {
    JOB_ID("(=\"+|')?\\d[\\w\\[\\],%:+.-]*\"*", "JobID", "JobIDRaw"),
    NUMBER("\\d[\\d.,' ]*", "ElapsedRaw"),
    COUNT("(\\d[\\d.,' ]*[KMGTP]?)?", "AllocCPUS", "NCPUS", "NNodes", "AllocNodes"),
    OTHER_COUNT(
            "(\\d[\\d.,' ]*[KMGTP]?)?",
            "ReqCPUS",
            "NTasks",
            "UID",
            "GID",
            "AssocID",
            "DBIndex",
            "CPUTimeRAW",
            "Priority",
            "QOSRAW",
            "Restarts"),
    MEMORY("(\\d[\\d.]*[KMGTP]?[cn?]?)?", "ReqMem", "MaxRSS", "MaxVMSize", "AveRSS", "AveVMSize"),
    TIME(
            "(Unknown|\\d{9,10}(\\.\\d+)?|.*(\\d[-/.]\\d+[-/.]\\d|\\d.*\\d:\\d\\d.*\\d{4}|\\d{4}.*\\d:\\d\\d).*)?",
            "Submit", "Eligible", "Start", "End"),
    ELAPSED("(\\d+(-| days?,? ))?\\d+(:\\d\\d){1,2}(\\.\\d+)?( [AP]M)?|P\\d*[DT][\\dTHMS.]+", "Elapsed"),
    DURATION(
            "(\\d[\\d:.,+ -]*(days?[\\d:., ]+|[AP]M)?|UNLIMITED|Partition_Limit|INVALID)?",
            "Timelimit",
            "TimelimitRaw",
            "CPUTime",
            "TotalCPU",
            "UserCPU",
            "SystemCPU",
            "Suspended"),
    EXIT_CODE("(\\d+(:\\d+)+)?", "ExitCode", "DerivedExitCode"),
    RESOURCES("([a-z][\\w/:.-]*=\\S*|[\\w/:]+\\+)?", "AllocTRES", "ReqTRES"),
    STATE("([A-Z_]+\\+?( by \\d+)?)?", "State"),
    WORD("\\S*", "Account", "User", "Cluster", "Group"),

    /** Names that can have commas between them. */
    LIST("\\S*|None assi.*", "NodeList", "Partition", "QOS", "Flags"),

    /** Users write these, and {@code sacct} prints their delimiters and line breaks as they are. */
    FREE_TEXT(
            "(?s).*",
            "JobName",
            "Comment",
            "AdminComment",
            "SystemComment",
            "SubmitLine",
            "WorkDir",
            "Constraints",
            "Extra",
            "StdIn",
            "StdOut",
            "StdErr",
            "WCKey",
            "Container",
            "Licenses"),
    OTHER(".*");

    private static final Set<CellShape> TELLING = EnumSet.range(JOB_ID, RESOURCES);

    private static final Map<String, CellShape> BY_HEADING = Stream.of(values())
            .flatMap(shape -> Stream.of(shape.headings.split(",")).map(heading -> Map.entry(heading, shape)))
            .filter(entry -> entry.getValue() != OTHER)
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    private final Pattern pattern;
    private final String headings;

    CellShape(String pattern, String... headings) {
        this.pattern = Pattern.compile(pattern);
        this.headings = String.join(",", headings).toLowerCase(Locale.ROOT);
    }

    static CellShape under(String heading) {
        return BY_HEADING.getOrDefault(heading.toLowerCase(Locale.ROOT), OTHER);
    }

    boolean fits(String cell) {
        return pattern.matcher(Cells.isMissing(cell) ? "" : cell).matches();
    }

    /** Whether ordinary words would not fit, so that a cell that does is a sign of a record. */
    boolean isTelling() {
        return TELLING.contains(this);
    }

    /** Whether {@code sacct} writes something here for every job and step. */
    boolean isAlwaysFilled() {
        return this == COUNT || this == TIME || this == STATE;
    }

    /** Whether this is a cell that a script or a comment would hardly have. */
    static boolean isOnlyInRecords(String cell) {
        return !Cells.isMissing(cell) && (ELAPSED.fits(cell) || TIME.fits(cell) || cell.contains("cpu="));
    }
}
