"""Text, tables, charts and buttons, safe for users' own words."""
