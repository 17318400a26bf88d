# An invented site. Its two clusters are known from dumps of their jobs, so its limits are only observed.
budgets: budgets.csv
funds: funds.csv
members: members.csv
paced: {start: 2025-02-24, end: 2025-08-24}
corePrice: {usdPerWeek: 23.688}
costs: {file: costs.csv}
machines: {file: machines.csv, bootMinutes: 4, idleMinutes: 10}
clusters:
  - {name: cpu, usage: {file: cpu.txt}, cpusPerCore: 1}
  - name: gpu
    usage: {file: gpu.txt}
    cpusPerCore: 1
    rates:
      unitsPerNodeHour: 64
      nodeTypes: [{name: a10g, partitions: [gpu], cpus: 48, gpus: 4, usdPerHour: 5.67}]
mail: {from: hpc@example.org, admin: admin@example.org, outbox: outbox, ownersWhileObserving: true}
portal: {finance: [finance@example.org]}
