"""The site that people see: server-rendered pages, and the table's ES modules."""
