"""Outside files to our types. Readers know nothing of scoring or of the ledger."""
