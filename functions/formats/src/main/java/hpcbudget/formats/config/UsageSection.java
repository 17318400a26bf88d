package hpcbudget.formats.config;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

record UsageSection(
        @Key("The dump.") String file,

        @Key(value = "The zone of its times.", orElse = "UTC")
        ZoneId timeZone,

        @Key("Its columns, if it has no header.") List<String> columns) {
    AdapterConfig.Dump toDump() {
        List<String> names =
                columns.stream().flatMap(line -> Stream.of(line.split(",", -1))).toList();
        return new AdapterConfig.Dump(file, timeZone, names);
    }
}
