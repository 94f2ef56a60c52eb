"""Building Connections' tables: the bank's fits, the calendar and the solver's."""
