"""Printouts. A builder describes a report once (`description`); `pdf`, `xlsx` and `terminal` each render it."""
