"""Sortable tables for the pages."""
