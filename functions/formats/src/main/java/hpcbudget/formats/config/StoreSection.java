package hpcbudget.formats.config;

record StoreSection(
        @Key(value = "The store.", orElse = "state.db") String sqlite,

        @Key(value = "Job records and exports.", orElse = "hpcbudget-data")
        String folder) {}
