package hpcbudget.cli.terminal;

import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;

/** The process that a command runs in, as far as it may know it. */
public record Console(
        InputStream in,
        PrintWriter out,
        PrintWriter err,
        Path folder,
        Map<String, String> environment,
        InstantSource clock) {}
