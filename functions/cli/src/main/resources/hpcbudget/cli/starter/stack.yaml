# hpcbudget's configuration. docs/keys.md describes every key.

# observe decides, records and mails the administrator, and changes nothing in Slurm.
# Change it to enforce once `hpcbudget doctor` passes and a week's figures look right.
mode: observe

# CSV or xlsx, beside this file.
budgets: budgets.csv

# A weekly budget divided by a core's weekly price is a group's usual core limit.
# Name the machine that most jobs use, or give the price: {usdPerWeek: 23.688}
corePrice:
  instanceType: r5.large

costs:
  costExplorer:
    # The cost allocation tag on each group's queue.
    tag: BusinessUnit

cluster:
  # ssm in a deployed stack; local when hpcbudget itself runs on the head node.
  transport: ssm

mail:
  # The address that the stack was deployed to send from. SES must have verified it.
  from: hpc@example.org
  admin: admin@example.org
  # Owners hear nothing while their groups are only observed, unless this is true.
  ownersWhileObserving: false

# Pacing lets a group spend its budget as wide as it likes, in place of a weekly core limit.
# policy: paced
# paced:
#   start: 2025-01-01
#   end: 2025-12-31
#   reserve: true        # start only jobs whose worst case the budget can still pay for
# machines: {ec2: {}}    # know what machines cost before the bill does

# coreLimit:
#   floor: 4             # no group with a budget gets fewer cores
#   maxStepPercent: 25   # the most that a limit moves from one week to the next
#   daily: true          # decide each day, on the seven days before it
