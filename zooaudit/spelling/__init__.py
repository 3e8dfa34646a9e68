"""How values are written: as bytes to hash, as exact JSON and fractions, and in words for people."""
