"""Outside files to our types. Readers know nothing of scoring or of the ledger."""

# Raise it in any release that reads some file, or some reply's text, differently. What earlier readers
# made is then read again from its originals, and is stale, not damaged, where it comes out otherwise.
VERSION = 3
