"""How the rows of a table become responses: one for each row, or one for several."""
