# A site that runs from the files in this folder, with no AWS. docs/keys.md describes every key.

# observe decides, records and mails the administrator, and changes nothing in Slurm.
# Change it to enforce once `hpcbudget doctor` passes.
mode: observe

# CSV or xlsx, beside this file.
budgets: budgets.csv

# A weekly budget divided by a core's weekly price is a group's usual core limit.
corePrice: {usdPerWeek: 23.688}

# The whole bill. The download from Cost Explorer's console reads as it stands.
costs: {file: costs.csv}

# With local, root on a machine with Slurm's commands on PATH reads and limits that cluster.
cluster: {transport: none, kind: slurm}

# Each mail is left in the folder outbox.
mail: {from: hpc@example.org, admin: admin@example.org}

# Pacing lets a group spend its budget as wide as it likes, in place of a weekly core limit.
# policy: paced
# paced:
#   start: 2025-01-01
#   end: 2025-12-31
#   reserve: true        # start only jobs whose worst case the budget can still pay for
