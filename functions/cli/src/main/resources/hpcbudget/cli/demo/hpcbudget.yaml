# An invented site with no cluster, so its limits are only observed.
budgets: budgets.csv
corePrice: {usdPerWeek: 23.688}
costs: {file: costs.csv}
mail: {from: hpc@example.org, admin: admin@example.org, outbox: outbox, ownersWhileObserving: true}
