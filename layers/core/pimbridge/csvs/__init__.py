"""CSV files in general: dialects, reading other people's files, and cells for spreadsheets."""
