# A site that was drafted from its own jobs. docs/keys.md describes every key.

# observe decides, records and mails the administrator, and changes nothing in Slurm.
mode: observe

# Each budget is what that account used in an average week. Change them, and add each group's owner.
budgets: budgets.csv

# members.csv lists who ran under each account. With this key, hpcbudget keeps Slurm's users in step with it.
# members: members.csv

# A group may spend its budget as wide as it likes, up to four weeks ahead of the calendar.
policy: paced
paced:
  start: %s
  end: %s
  reserve: true    # start only jobs whose worst case the budget can still pay for

corePrice: {usdPerWeek: %s}

clusters:
  - name: main
    kind: slurm
    # The price of a core-hour. On AWS, the bill takes its place: see docs/getting-started.md.
    usdPerUnit: %s
    # To read and limit the cluster itself, write "transport: local" in place of this, and run there as root.
    usage: {%s}

# Each mail is left in the folder outbox.
mail: {from: hpc@example.org, admin: admin@example.org}
