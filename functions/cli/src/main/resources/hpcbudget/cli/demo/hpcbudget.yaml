# An invented site with no cluster, so its limits are only observed.
budgets: budgets.csv
paced: {start: 2025-02-24, end: 2025-08-24}
corePrice: {usdPerWeek: 23.688}
costs: {file: costs.csv}
mail: {from: hpc@example.org, admin: admin@example.org, outbox: outbox, ownersWhileObserving: true}
