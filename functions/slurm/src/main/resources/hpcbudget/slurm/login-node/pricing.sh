# shellcheck shell=bash
# What myquote and myusage share: the published rates, and the rules that hpcbudget charges by.

published=$(dirname "$(readlink -f "$0")")

refuse() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

# Runs an awk program, after that file has been read. Its other arguments are awk's.
with_rates() {
  [ -s "$published/rates" ] || refuse "hpcbudget has published no rates here, because it enforces no budget on this cluster"
  RATES=$published/rates LC_ALL=C awk "${@:2}" '
    function megabytes(size, unit) {
      unit = index("KMGTP", toupper(substr(size, length(size))))
      return unit ? size * 1024 ^ (unit - 2) : size + 0
    }
    function larger(one, other) { return one > other ? one : other }
    # A name counts before a partition, and the first type that matches wins. 0 is none.
    function type_of(partition, node, each) {
      for (each = 1; each <= types; each++) if (node ~ rate[each, "nodes"]) return each
      for (each = 1; each <= types; each++) if (index("," rate[each, "partitions"] ",", "," partition ",")) return each
      return 0
    }
    function share(used, capacity) { return capacity ? used / capacity : 0 }
    function up(number) { return number == int(number) ? number : int(number) + 1 }
    function factor(type, qos, nodes, items, each, item, product) {
      product = 1
      for (each = split(rate[type, "factors"], items, ","); each; each--) {
        split(items[each], item, ":")
        if ((item[1] == "" || item[1] == tolower(qos)) && nodes >= item[2] + 0) product *= item[3]
      }
      return product
    }
    function units_per_hour(type, qos, cpus, memory, gpus, nodes, of_cpus, of_memory, of_gpus, held, slices) {
      if (!type) return cpus / cpus_per_core
      of_cpus = share(cpus, rate[type, "cpus"]); of_memory = share(memory, rate[type, "memory"]); of_gpus = share(gpus, rate[type, "gpus"])
      held = rate[type, "sum"] + 0 ? of_cpus + of_memory + of_gpus : larger(of_cpus, larger(of_memory, of_gpus))
      held = larger(held, rate[type, "whole"] * nodes)
      slices = rate[type, "slices"] + 0
      # The allowance keeps an error of floating point from costing a slice.
      if (slices) held = up(held / nodes * slices - 1e-9) / slices * nodes
      return held * rate[type, "micros"] / 1e6 * factor(type, qos, nodes)
    }
    function with_minimums(type, hourly, minutes) {
      return larger(hourly * larger(minutes, rate[type, "minimum-minutes"] + 0) / 60, rate[type, "minimum-micros"] / 1e6)
    }
    function read_rates(line, words, pair, count, word) {
      while ((getline line <ENVIRON["RATES"]) > 0) {
        count = split(line, words, " ")
        if (words[1] == "core") cpus_per_core = words[2]
        if (words[1] == "rated") rated = 1
        if (words[1] == "type") rate[++types, "name"] = words[2]
        if (words[1] == "partition") partitions = partitions (partitions ? ", " : "") words[2]
        for (word = 3; word <= count; word++) {
          split(words[word], pair, "=")
          if (words[1] == "type") rate[types, pair[1]] = pair[2]; else usual[words[2], pair[1]] = pair[2]
        }
        if (words[1] == "partition" && usual[words[2], "default"] + 0) default_partition = words[2]
        if (words[1] == "type") {
          gsub(/[^A-Za-z0-9_,*-]/, "[&]", rate[types, "nodes"]); gsub(/[*]/, ".*", rate[types, "nodes"]); gsub(/,/, "|", rate[types, "nodes"])
          rate[types, "nodes"] = "^(" (rate[types, "nodes"] == "" ? "," : rate[types, "nodes"]) ")$"
        }
      }
    }
    BEGIN { read_rates() }
  '"$1"
}
